from klondike_cli.main import main

main()
