// Makes the built-in image sets from their IDX files:
//
//     node scripts/images.mjs --digits FOLDER --clothes FOLDER
//
// A part is a gzip stream of its labels and then its pixels, a byte each.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { announce, fail, options, root, tool } from "./lib/run.mjs";

const INDEX = "www/engine/images/sets.json";
const SAMPLES = "www/views/images/samples.json";
const SHAPE = [1, 28, 28];
const PIXELS = 28 * 28;

/** How many images each part has. Training starts on the first part of each split, which stay under 2 MB. */
const SETS = {
  digits: {
    classes: [..."0123456789"],
    train: [8000, 12_000, 20_000, 20_000],
    test: [2000, 8000],
  },
  clothes: {
    classes: "T-shirt Trousers Pullover Dress Coat Sandal Shirt Sneaker Bag Boot".split(" "),
    train: [2500, 3500, 6000],
    test: [1000, 1000],
  },
};

/**
 * The bytes after the header.
 * @param {string} path
 * @param {number} dimensions
 */
function readIdx(path, dimensions) {
  const bytes = gunzipSync(readFileSync(path));
  if (bytes.readUInt32BE(0) !== 0x800 + dimensions) fail(`${path} is not the IDX file that its name says.`);
  return bytes.subarray(4 + 4 * dimensions);
}

/**
 * @param {string} source the start of the two IDX files' paths
 * @param {string} stem the start of each part's name
 * @param {number[]} counts
 */
function writeParts(source, stem, counts) {
  const labels = readIdx(`${source}-labels-idx1-ubyte.gz`, 1);
  const pixels = readIdx(`${source}-images-idx3-ubyte.gz`, 3);
  let end = 0;
  return counts.map((count, index) => {
    const start = end;
    end += count;
    const plain = Buffer.concat([labels.subarray(start, end), pixels.subarray(start * PIXELS, end * PIXELS)]);
    const packed = gzipSync(plain, { level: 9, memLevel: 9 });
    // Not ".gz", which some servers unpack on the way and others do not.
    const file = `${stem}-${index + 1}.bin`;
    writeFileSync(join(root, "public/images", file), packed);
    return { file, count, bytes: packed.length };
  });
}

const folders = options({ digits: { type: "string" }, clothes: { type: "string" } }).values;
/**
 * The first five images of each set in Base64, for its button.
 * @type {Record<string, string>}
 */
const samples = {};
const sets = Object.entries(SETS).map(([name, { classes, train, test }]) => {
  const folder = Reflect.get(folders, name) ?? fail(`Give the folder of the IDX files: --${name} FOLDER`);
  announce(`Packing ${name}`);
  samples[name] = readIdx(join(folder, "t10k-images-idx3-ubyte.gz"), 3).toString("base64", 0, 5 * PIXELS);
  return {
    name,
    shape: SHAPE,
    classes,
    train: writeParts(join(folder, "train"), `${name}-train`, train),
    test: writeParts(join(folder, "t10k"), `${name}-test`, test),
  };
});
writeFileSync(join(root, INDEX), JSON.stringify(sets));
writeFileSync(join(root, SAMPLES), JSON.stringify(samples));
tool("biome", ["format", "--write", INDEX, SAMPLES]);
