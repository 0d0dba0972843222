// Decrypts one Web Push message. Its arguments are the private key, the secret and the body.
import { createECDH } from "node:crypto";
import ece from "http_ece";

const [key, authSecret, body] = process.argv.slice(2).map((hex) => Buffer.from(hex, "hex"));
const privateKey = createECDH("prime256v1");
privateKey.setPrivateKey(key);
process.stdout.write(ece.decrypt(body, { version: "aes128gcm", privateKey, authSecret }));
