import { robotsRoute } from "robotsmith/next";
import robotsConfig from "../../../robots.config";

export const GET = robotsRoute(robotsConfig);
