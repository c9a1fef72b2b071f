#include "tests/sketch/sketch_driver.h"

using namespace carom;

namespace {

/// `compare()` calls a replaced method and its original with the same random arguments, and logs any difference.
constexpr const char* declarations = R"(
let comparedCount = 0;
const specialValues = () => [0, -0, 1, 255, 255.5, -3, 1e300, 1e-320, NaN, Infinity, undefined, null, '12', 'red',
    '#0f08', 'hsl(10, 50%, 50%)', 'no color', [3, 4], [9, 8, 7], true, color(1, 2, 3), createVector(2, 0)];
const makeValue = () => random() < 0.3 ? random(specialValues()) : random(-20, 300);
const makeValues = () => Array.from({ length: random([0, 1, 1, 1, 2, 3, 4, 4, 5, 6]) }, makeValue);
function compare(method, values, call) {
  const describe = (variant) => {
    try { return call(variant).map((value) => Object.is(value, -0) ? '-0' : String(value)).join(' '); }
    catch (error) { return error.name; }
  };
  if (describe(method) != describe(method.original)) results.push(`${values}: ${describe(method)}`);
  comparedCount += typeof method.original == 'function';
}
const results = [];
console.warn = () => {};
)";

} // namespace

class FastPathsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void replacementGivesResultsOfOriginal_data() {
        QTest::addColumn<QString>("code");
        QTest::newRow("fill and stroke") << R"(
            const name = random(['fill', 'stroke']), renderer = p5.instance._renderer;
            colorMode(random([RGB, RGB, RGB, HSB]), random([255, 100]), 255, random([255, 1]), random([255, 1]));
            compare(renderer[name], values, (method) => {
              renderer[name].original.call(renderer, 7);
              method.apply(renderer, values);
              const { value, argb } = drawingContext.state[name];
              return [value, argb];
            });)";
        QTest::newRow("dist") << R"(
            const scale = 10 ** random(-12, 8), points = Array.from({ length: 4 }, () => random(scale));
            const numbers = random([values, points, points.map(Math.round)]);
            compare(p5.prototype.dist, numbers, (method) => [method(...numbers)]);)";
        QTest::newRow("vector methods") << R"(
            const makeNumber = () => random() < 0.2 ? random([0, -0, NaN, Infinity]) : random(-9, 9);
            const makeVector = () => Object.assign(createVector(), { x: makeNumber(), y: makeNumber(), z: makeNumber() });
            const name = random(['mult', 'div', 'dist']), start = makeVector();
            if (name == 'dist' && random() < 0.8) values[0] = makeVector();
            compare(start[name], values, (method) => {
              const vector = Object.assign(createVector(), start), result = method.apply(vector, values);
              return [result === vector || result, vector.x, vector.y, vector.z];
            });)";
    }

    void replacementGivesResultsOfOriginal() {
        QFETCH(QString, code);
        SketchDriver driver(
            makeScript(declarations, {}, "for (let i = 0; i < 500; ++i) { const values = makeValues();" + code + u'}'));
        const QMap<QString, QString> variables = driver.readVariables(10);
        QCOMPARE(variables.value("results[0]"), QString());
        QCOMPARE(variables.value("comparedCount"), "5000");
    }
};

QTEST_MAIN(FastPathsTest)
#include "fast_paths_test.moc"
