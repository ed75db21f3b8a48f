import { expect, test } from "vitest";
import { checkTarget, isPublicAddress } from "../../pipeline/net/guard.ts";
import { parseLoopback } from "../../pipeline/net/network.ts";

test.each(["8.8.8.8", "185.199.108.153", "2a00:1450:4001::1", "2606:4700::1111"])("%s is public", (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test.each(
  `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.169.254 168.63.129.16 172.16.0.1 192.0.0.8 192.0.2.1 192.168.0.1 198.18.0.1
  224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::a00:1 ::ffff:10.0.0.1 ::ffff:8.8.8.8 64:ff9b::a00:1 2001::1 2001:db8::1
  2002:a00:1:: 4000::1 fc00::1 fe80::1 ff02::1 nonsense`.split(/\s+/),
)("%s is not public", (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test.each([
  "ftp://a.example/",
  "http://a.example:22/",
  "http://2130706433/",
  "http://0177.0.0.1/",
  "http://[::ffff:7f00:1]/",
])("%s is refused without a look-up", (address) => {
  expect(checkTarget(new URL(address))).toMatchObject({ reason: "address-refused" });
});

test("--connect-to takes a loopback address with a port, and nothing else", () => {
  expect(["127.0.0.1:8080", "localhost:80", "[::1]:9"].map(parseLoopback)).toEqual([
    { address: "127.0.0.1", port: 8080 },
    { address: "127.0.0.1", port: 80 },
    { address: "::1", port: 9 },
  ]);
  const refused = [
    "10.0.0.1:80",
    "a.example:80",
    "127.0.0.1",
    "127.0.0.1:0",
    "127.0.0.1:70000",
    "127.0.0.1.example:80",
    "0.0.0.0:80",
  ];
  expect(refused.flatMap((text) => parseLoopback(text) ?? [])).toEqual([]);
});
