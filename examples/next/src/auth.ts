import NextAuth from "next-auth";
import Credentials from "next-auth/providers/credentials";
import createMiddleware from "next-intl/middleware";
import { routing } from "./i18n/routing";

const localize = createMiddleware(routing);

/** Sign in with the password `demo`. A real app keeps its secret and its users elsewhere. */
export const { auth, handlers } = NextAuth({
  secret: process.env.AUTH_SECRET ?? "a secret that is only for this example",
  trustHost: true,
  providers: [
    Credentials({
      credentials: { password: { label: "Password", type: "password" } },
      authorize: ({ password }) => (password === "demo" ? { name: "Ada" } : null),
    }),
  ],
  callbacks: {
    authorized: ({ auth, request }) =>
      auth || !request.nextUrl.pathname.includes("/account") ? localize(request) : false,
  },
});
