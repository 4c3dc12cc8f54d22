import { chain, guard } from "robotsmith/next";
import robotsConfig from "../robots.config";
import { auth } from "./auth";

export default chain(guard(robotsConfig), auth);

/** This is next-intl's own matcher, which robotsmith leaves as it is. */
export const config = { matcher: "/((?!api|trpc|_next|_vercel|.*\\..*).*)" };
