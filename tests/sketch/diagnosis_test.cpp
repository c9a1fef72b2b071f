#include "core/io/catalog.h"
#include "core/io/file_io.h"
#include "core/sketch/diagnosis.h"
#include "tests/sketch/sketch_driver.h"

#include <QDir>
#include <QRegularExpression>

using namespace carom;

namespace {

SketchFindings diagnoseCase(const QString& code) {
    const QString script = code + "\nfunction setup() { createCanvas(400, 400); globalThis.start?.(); }"
                                  "\nfunction draw() { background(220); update(); }";
    CanvasText text;
    PainterBackend backend(text);
    return SketchDiagnosis::diagnoseSketch(makeSketchRecording(script), backend, 300);
}

QByteArray formatFindings(const SketchFindings& findings) {
    return SketchDiagnosis::formatCsvRows({}, findings);
}

} // namespace

/// Each file of `cases/findings` is named after a finding, and has sketches between lines of `---`. In those,
/// `«bug|fix»` gives two versions, and `// here` marks the line to report.
class DiagnosisTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bugIsFoundAndFixIsNot_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("code");
        for (const QFileInfo& file : QDir(CAROM_TESTS_DIR "/cases/findings").entryInfoList(QDir::Files))
            for (int number = 0; const QString& code : QString(readFileBytes(file.filePath(), 1 << 20)).split("---\n"))
                QTest::addRow("%s %d", qPrintable(file.baseName()), ++number) << file.baseName() << code;
    }

    void bugIsFoundAndFixIsNot() {
        QFETCH(QString, key);
        QFETCH(QString, code);
        static const QRegularExpression choice("«([^|]*)\\|([^»]*)»");
        const SketchFindings falseFindings = diagnoseCase(QString(code).replace(choice, "\\2"));
        QVERIFY2(falseFindings.empty(), formatFindings(falseFindings).constData());
        if (key == u"none")
            return;
        const SketchFindings findings = diagnoseCase(QString(code).replace(choice, "\\1"));
        QVERIFY2(findings.size() == 1 && findings[0].key == key, formatFindings(findings).constData());
        QCOMPARE(findings[0].line, code.first(code.indexOf("// here")).count(u'\n') + 1);
        QVERIFY(Sketch::isExample(findings[0].chapterId) || isBuiltInChapter(findings[0].chapterId));
    }

    void heavySketchIsCheckedInPart() {
        const SketchFindings findings = diagnoseCase("function update() { for (let i = 0; i < 1e5; ++i); }");
        QCOMPARE(findings.size(), 1);
        QVERIFY(!findings[0].isFault() && findings[0].frame < 300);
    }

    void errorFollowsEarlierFindingsAndQuotesPlainCode() {
        const SketchFindings findings =
            diagnoseCase("let list = [];\nfunction update() { circle(NaN, 1, 1);\nif (frameCount == 9) list[0].x++; }");
        QCOMPARE(findings.size(), 2);
        QCOMPARE(findings[0].key, "nan");
        QCOMPARE(findings[1].line, 3);
        QVERIFY2(findings[1].message.startsWith("\"list[0].x\" uses"), qPrintable(findings[1].message));
    }
};

QTEST_MAIN(DiagnosisTest)
#include "diagnosis_test.moc"
