// A real OpenID Connect provider on loopback, at which everyone is at once signed in as Anne.
// Its arguments are its port and the one client's redirect URI.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const [port, redirect] = process.argv.slice(2);
const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [{ client_id: "web", token_endpoint_auth_method: "none", redirect_uris: [redirect] }],
  features: { devInteractions: { enabled: false } },
  clientBasedCORS: () => true,
});
const serve = provider.callback();

createServer(async (request, response) => {
  if (!request.url.startsWith("/interaction/")) return serve(request, response);
  const grant = new provider.Grant({ accountId: "anne", clientId: "web" });
  grant.addOIDCScope("openid");
  const result = { login: { accountId: "anne" }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}).listen(Number(port), "127.0.0.1", () => console.log("ready"));
