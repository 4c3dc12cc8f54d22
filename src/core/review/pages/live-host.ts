import { groupBy } from "../../collections.js";
import { show } from "../../wording.js";
import {
  enginesIndexing,
  type Fault,
  type Intent,
  isGone,
  judgeHidden,
  judgeVisible,
  type LivePage,
  pathOf,
  unread,
} from "./live-page.js";

/** A page to read. The home page and the URLs of `expect: index` are `essential`. */
export interface Probe {
  readonly path: string;
  readonly role: "essential" | "listed" | "unlisted";
  readonly sections?: readonly string[];
}

/** A probe, with its page or the reason why there is none. */
export type Reading = Probe & { readonly url: URL } & (
    | { readonly page: LivePage; readonly failure?: undefined }
    | { readonly page?: undefined; readonly failure: string }
  );

/** Every site loses a few pages, so a fault that is not `isSerious` is only a warning. */
export type PageFault = Fault & { readonly path: string; readonly isSerious: boolean };

const FEWEST_FOR_A_PATTERN = 3;

/** Judges the pages of one host together, since a few of them are lost on any site. */
export function judgeHost(readings: readonly Reading[], intent: Intent): PageFault[] {
  const findLoss = lossFinder(readings, intent);
  const judged = readings.map((reading) => {
    const { url, role, page, failure } = reading;
    const engines = role === "unlisted" ? [] : enginesIndexing(url, intent);
    const faultsOf = (read: LivePage): Iterable<Fault> =>
      intent.isHidden
        ? judgeHidden(read, intent)
        : (findLoss(url, read) ?? judgeVisible(read, engines, intent));
    const faults = page ? [...faultsOf(page)] : [unread(failure)];
    return { ...reading, faults, isMeantForSearch: engines.length > 0 };
  });
  const has =
    (...codes: Fault["code"][]) =>
    (each: (typeof judged)[number]) =>
      each.faults.some(({ code }) => codes.includes(code));
  const [isLost, isUnread] = [has("lost-page", "site-canonical"), has("unread-page")];
  const indexable = judged.filter((each) => each.isMeantForSearch && !isUnread(each));
  const widespread = new Set([
    ...findWidespread(indexable, isLost),
    ...findWidespread(judged, isUnread),
  ]);
  return judged.flatMap((each) => {
    const isEssential = each.role === "essential" && each.isMeantForSearch;
    const counts = widespread.has(each) || (isLost(each) ? isEssential : judged.every(isUnread));
    return each.faults.map((fault) => {
      const isSerious = counts || fault.code === "site-noindex" || fault.code === "site-untagged";
      return { ...fault, path: each.path, isSerious };
    });
  });
}

/** The pages that fail, where they are most of those read on the host, or in one of its sections. */
function findWidespread<T extends Probe>(pages: readonly T[], fails: (page: T) => boolean): T[] {
  const names = new Set(pages.flatMap(({ sections = [] }) => sections));
  const sections = [...names].map((name) => pages.filter((page) => page.sections?.includes(name)));
  return [pages, ...sections].flatMap((all) => {
    const failed = all.filter(fails);
    return failed.length >= FEWEST_FOR_A_PATTERN && failed.length > all.length / 2 ? failed : [];
  });
}

/** `/About/` and `/about` are one page, on whichever of the site's hosts. */
const identityOf = ({ pathname, search }: URL): string =>
  pathname.toLowerCase().replace(/\/$/, "") + search;

/** Gives a function that says why a page drops out of search, if its answer or its links make it. */
function lossFinder(readings: readonly Reading[], { environmentAt }: Intent) {
  const read = readings.flatMap(({ url, page }) => (page ? { url, page } : []));
  const redirected = new Set(read.flatMap(({ page }) => page.redirected.map(({ href }) => href)));
  const endOf = ({ location, canonicals, url }: LivePage): URL =>
    location ?? canonicals.find((each) => !environmentAt(each)) ?? canonicals[0] ?? url;
  // A page that is where it was asked for leads nowhere. The home page is where dead pages are sent.
  const leads = (url: URL, page: LivePage) => identityOf(endOf(page)) !== identityOf(url);
  const leading = read.filter(({ url, page }) => pathOf(url) === "/" || leads(url, page));
  const byEnd = groupBy(leading, ({ page }) => identityOf(endOf(page)));

  return (url: URL, page: LivePage): Fault[] | undefined => {
    const end = endOf(page);
    const isCanonical = !page.location && end.href !== page.url.href;
    const lost = (where: string): Fault[] => [
      isCanonical
        ? { code: "site-canonical", cause: `had a canonical link to ${where}` }
        : { code: "lost-page", cause: `redirected to ${where}` },
    ];
    if (isGone(page)) return [{ code: "lost-page", cause: `answered ${page.status}` }];
    if (!environmentAt(end)) return lost(`${show(end.host)}, which is no visible host of the site`);
    if (redirected.has(end.href)) return lost("a URL that redirects again");
    const alike = leads(url, page) ? (byEnd.get(identityOf(end))?.length ?? 0) : 0;
    // The home page may well lead to a locale, and take a few dead pages with it.
    const most = pathOf(url) === "/" ? Math.max(1, read.length / 2) : 1;
    return alike > most ? lost(`${show(end.pathname)}, as others did`) : undefined;
  };
}
