"""From each format to the next. They read old documents as plain JSON, since the classes move on."""
