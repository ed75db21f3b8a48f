import { expect, test } from "vitest";
import { engine, site } from "./fixture.ts";

/** Each page has its text alone. The queries that follow must find it, and those after "!" must not. */
const CASES = [
  ["fr", "Le musée", "musee", "musée"],
  ["fr", "Le musee", "musee", "musée"],
  ["es", "La información", "informacion"],
  ["de", "Goethestr. 5", "Goethestraße", "Goethestrasse"],
  ["de", "Schillerstraße", "Schillerstr."],
  ["de", "Kant-Straße", "Kantstraße"],
  ["de", "Kurtaxe¹", "Kurtaxe"],
  ["de", "Lumotex™", "Lumotex", "Lumotex®"],
  ["de", "CO₂", "CO2"],
  ["de", "Wi-Fi", "wifi", "Wi-Fi"],
  ["de", "WiFi", "Wi-Fi", "wi fi"],
  ["en", "Node.js", "nodejs"],
  ["en", "nodejs", "Node.js"],
  ["de", "Covid-19", "covid19", "Covid 19"],
  ["de", "Covid19", "Covid-19", "covid 19"],
  ["de", "Windows 11", "windows11"],
  ["de", "die B 27", "B27", "b27"],
  ["de", "die A8", "A 8", "a 8"],
  ["de", "10.000", "10000", "10,000"],
  ["de", "25000", "25.000", "25 000"],
  ["de", "1.5", "!15"],
  ["de", "Auf\u200clage", "Auflage"],
  ["de", "Kitas Kartoffeln Museen", "Kita", "Kartoffel", "Museum"],
  ["fa", "\u06a9تاب\u06cc", "\u0643تاب\u064a"],
  ["fa", "\u0643ود\u0643", "\u06a9ود\u06a9"],
  ["fa", "خانه\u200cها", "خانه", "خانهها"],
  ["ar", "مَدْرَسَة", "مدرسة"],
  ["en", "getElementById", "element", "getelementbyid"],
  ["ko", "도서관에서", "도서관", "도서관을"],
  ["ko", "고양이가", "고양이"],
  ["zh", "游泳池", "游泳", "游泳池"],
  ["hi", "दिल", "दिल", "!दाल"],
  ["ja", "バス", "バス", "!パス", "!ハス"],
  ["th", "ข้าว", "ข้าว", "!ข่าว"],
  ["vi", "bàn", "bàn", "ban", "!bán"],
];

const { find } = await engine(
  site("a.example", Object.fromEntries(CASES.map(([language, text], at) => [`p${at}x`, { language, text }]))),
);

test.each(CASES.flatMap(([, text, ...queries], at) => queries.map((query) => [text, query, `a/p${at}x`])))(
  "%s and %s",
  async (_, query, page) => {
    const found = await find(query.replace("!", ""), { verbatim: true });
    expect(found.includes(page)).toBe(!query.startsWith("!"));
  },
);
