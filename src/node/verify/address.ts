import { bareAddress, digitsOf, isPublicAddress } from "../../core/http/client-address.js";
import { net } from "../builtins.js";

export const ipVersionOf = (address: string) => (net().isIPv4(address) ? "ipv4" : "ipv6");

/** An address that a bot could have, bare and in lower case. Any other text gives `undefined`. */
export function publicAddress(text = ""): string | undefined {
  const bare = bareAddress(text);
  const { isIP, SocketAddress } = net();
  if (!isIP(bare)) return undefined;
  const socket = new SocketAddress({ address: bare, family: ipVersionOf(bare) });
  const address = bareAddress(socket.address).toLowerCase();
  return isPublicAddress(address) ? address : undefined;
}

/** The name under which DNS files an address (RFC 1035 §3.5 and RFC 3596 §2.5). */
export function reverseName(address: string): string {
  if (net().isIPv4(address)) return `${address.split(".").reverse().join(".")}.in-addr.arpa`;
  return `${[...digitsOf(address)].reverse().join(".")}.ip6.arpa`;
}
