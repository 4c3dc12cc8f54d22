import { below, botHeader, path, personHeader, times } from "./inputs.js";

const START = Date.UTC(2026, 10, 2);

/** Ten come a second, a third of them from bots, and hardly any two from one address. */
function request(index) {
  return {
    time: START + index * 100,
    address: times(4, () => 1 + below(200)).join("."),
    userAgent: below(3) ? personHeader() : botHeader(),
    url: path(100),
  };
}

/** A line in the combined format. */
export function logLine(index, given = {}) {
  const { time, address, userAgent, url } = { ...request(index), ...given };
  const [, day, month, year, clock] = new Date(time).toUTCString().split(" ");
  return `${address} - - [${day}/${month}/${year}:${clock} +0000] "GET ${url} HTTP/1.1" 200 5120 "-" "${userAgent}"\n`;
}

/** A line as pino-http writes it. */
export function jsonLine(index) {
  const { time, address, userAgent, url } = request(index);
  const headers = { host: "shop.example", "user-agent": userAgent, accept: "*/*" };
  const line = {
    level: 30,
    time,
    pid: 1,
    hostname: "web-1",
    req: { id: index, method: "GET", url, headers, remoteAddress: address, remotePort: 50_000 },
    res: { statusCode: 200, headers: { "content-type": "text/html", "content-length": "5120" } },
    responseTime: 4,
    msg: "request completed",
  };
  return `${JSON.stringify(line)}\n`;
}
