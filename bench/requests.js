import express from "express";
import { timed } from "./compare.js";
import { fresh, path, times } from "./inputs.js";

const { request: prototype } = express();
const socket = { remoteAddress: "127.0.0.1" };
const response = { writeHead: () => response, end: () => response };
const next = () => {};

/** Times a middleware on Express requests, whose User-Agent headers come from `nextHeader`. */
export function timedMiddleware(middleware, nextHeader) {
  const request = () =>
    Object.assign(Object.create(prototype), {
      method: "GET",
      originalUrl: path(100),
      headers: { host: fresh("shop.example"), "user-agent": nextHeader() },
      connection: socket,
      socket,
    });
  const batch = () => times(100, request);
  return timed(batch, (each) => middleware(each, response, next), 100);
}

/** Gives each side a walk of its own through the headers, as new strings. */
export const inOrder = (headers) => () => {
  let index = 0;
  return () => fresh(headers[index++ % headers.length]);
};
