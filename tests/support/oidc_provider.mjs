// A real OpenID Connect provider on loopback, which insists on PKCE and takes any name and password.
import Provider from "oidc-provider";

const [port, redirectUri] = process.argv.slice(2);
const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "cards", client_secret: "hush", redirect_uris: [redirectUri] }],
  pkce: { required: () => true },
});
// Its pages would fetch a font from another host.
provider.use(async (context, next) => {
  await next();
  context.set("Content-Security-Policy", "style-src 'unsafe-inline'");
  if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/g, "");
});
provider.listen(Number(port), "127.0.0.1", () => console.log("listening"));
