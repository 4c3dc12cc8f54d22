import express from "express";
import { timed } from "./compare.js";
import { fresh, path, times } from "./inputs.js";

const { request: prototype } = express();
const socket = { remoteAddress: "127.0.0.1" };
const next = () => {};

/** It writes nothing, since the time that Node takes to send an answer is not the middleware's. */
class SilentResponse {
  getHeader() {}
  setHeader() {}
  end() {}
  writeHead() {
    return this;
  }
}

/** Times a middleware on Express requests, whose User-Agent headers come from `nextHeader`. */
export function timedMiddleware(middleware, nextHeader) {
  const request = () =>
    Object.assign(Object.create(prototype), {
      method: "GET",
      originalUrl: path(100),
      headers: { host: fresh("shop.example"), "user-agent": nextHeader() },
      connection: socket,
      socket,
      res: new SilentResponse(),
    });
  const batch = () => times(100, request);
  return timed(batch, (each) => middleware(each, each.res, next), 100);
}

/** Gives each side a walk of its own through the headers, as new strings. */
export const inOrder = (headers) => () => {
  let index = 0;
  return () => fresh(headers[index++ % headers.length]);
};
