import fc from "fast-check";
import { expect, test } from "vitest";
import { CURATED_BOTS } from "../../../src/core/bots/catalog.js";
import { isCrawler } from "../../../src/core/bots/client.js";
import { readClient } from "../../../src/core/bots/identify.js";
import { findClient } from "../../../src/core/bots/naming.js";
import { looksLikeBrowser, machineProducts } from "../../../src/core/bots/person.js";
import { readProducts } from "../../../src/core/bots/products.js";
import { RECOGNIZED } from "../../../src/core/bots/recognized.js";
import { readOpening } from "../../../src/core/bots/shapes.js";
import { android, CHROME, declared } from "../../support/headers.js";
import { holds } from "../../support/property.js";

function wordByWord(header) {
  if (!looksLikeBrowser(header)) return findClient(header, readProducts(header).products);
  return findClient(header, machineProducts(header, readProducts(readOpening(header).rest)));
}

function expectSameReading(header) {
  const plain = (client) => client && { ...client, keys: [...new Set(client.keys)] };
  expect(plain(readClient(header)), header).toEqual(plain(wordByWord(header)));
}

/** What a header says of its client, apart from its own text. */
function reading(header) {
  const client = readClient(header);
  return client && { ...client, header: "", keys: new Set(client.keys), crawls: isCrawler(client) };
}

const MSIE = "Mozilla/4.0 (compatible; MSIE 8.0; Windows NT 6.1; Trident/4.0";

test("a name is read alike in each usual shape, and as it would be word by word", () => {
  const names = [...Object.values(RECOGNIZED).flat(), ...CURATED_BOTS.map(({ name }) => name)];
  for (const name of [...names, "NewcomerBot", "Newcomer", "Bot"]) {
    const unusual = reading(declared(name).replace("5.0", "4.0"));
    expect(reading(declared(name)), name).toEqual(unusual);
    expect(reading(`${CHROME} ${declared(name).replace("Mozilla/5.0 ", "")}`), name).toEqual(
      unusual,
    );
    expect(reading(`${name}/1.0`), name).toEqual(reading(` ${name}/1.0`));
    expectSameReading(declared(name));
    expectSameReading(declared(name).replace("5.0", "4.0"));
    expectSameReading(`${CHROME} (${name}/1.0)`);
    expectSameReading(`${name}/1.0`);
    expectSameReading(`${name}/1.0 CFNetwork/1568.200.51 Darwin/24.1.0`);
  }
});

test("so is any mix of openings, names and punctuation", () => {
  const oneOf = (...choices) => fc.constantFrom(...choices);
  const opening = oneOf("", "Mozilla/5.0", "App/1.0", "My App", CHROME, android("K; wv"), MSIE);
  const product = fc.tuple(
    oneOf(" ", "; ", ", ", " (", ") ", " (compatible; ", "; compatible; ", " like ", " +", " / "),
    oneOf(
      ...["Googlebot", "Bytespider", "archive.org_bot", "Google-Extended", "Googlebot-News"],
      ...["Yeti", "NewcomerBot", "Newcomer", "Spider", "SpiderBrowser", "CUBOT", "Safari"],
      ...["Sogou web spider", "https://a.example/bot", "www.a-bot.example"],
    ),
    oneOf("", "", "/1.0", " 1.0", " 8", "_1.0"),
  );
  holds(
    [opening, fc.array(product, { maxLength: 3 })],
    (start, products) => expectSameReading((start + products.flat().join("")).trim()),
    5000,
  );
});
