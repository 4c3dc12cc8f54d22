import { lint } from "../../src/index.js";

/** A mistake that is in several places is one finding. */
export const eachPlace = (finding) => [
  finding,
  ...(finding.alsoAt ?? []).map((place) => ({ ...finding, ...place })),
];

/** The findings that say that an edit changes nothing: a removal, or a shorter path. */
export const adviceOn = (policy) =>
  lint(policy)
    .flatMap(eachPlace)
    .flatMap((finding) => {
      if (/you can remove/i.test(finding.message)) return finding;
      return finding.code === "trailing-wildcard" ? { ...finding, shortens: true } : [];
    });

/** Each piece of advice alone, and then all of them together. */
export const choicesOf = (advice) => [
  ...advice.map((one) => [one]),
  ...(advice.length > 1 ? [advice] : []),
];

export function followInText(text, advice) {
  const lines = text.split(/\r\n?|\n/);
  for (const { line, shortens } of advice) {
    lines[line - 1] = shortens ? lines[line - 1].replace(/\*+\s*(?:#.*)?$/s, "") : "";
  }
  return lines.join("\n");
}

/** As a person would: a list that is left empty goes too. */
export function followInConfig(config, advice) {
  const edited = structuredClone(config);
  const lists = advice.map(({ path, shortens }) => {
    const [key, index] = path.slice(-2);
    // A list of one may be written as its item.
    const owner = path.slice(0, -2).reduce((value, step) => value[step] ?? value, edited);
    owner[key] = [owner[key]].flat();
    owner[key][index] = shortens ? owner[key][index].replace(/\*+$/, "") : undefined;
    return [owner, key];
  });
  for (const [owner, key] of lists) {
    const rest = owner[key]?.filter((value) => value !== undefined);
    owner[key] = rest?.length > 0 ? rest : undefined;
  }
  return edited;
}
