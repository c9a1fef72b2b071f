#include "core/io/file_io.h"
#include "tests/window/window_driver.h"
#include "ui/export/lab_export.h"
#include "ui/export/worksheet_html.h"
#include "ui/panels/plot_panel.h"
#include "ui/panels/table_panel.h"

#include <QClipboard>
#include <QComboBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QTextDocument>
#include <QToolButton>

using namespace carom;

namespace {

const QString labId = "bounces/momentum-lab";

QModelIndex findCell(const QTableView* view, int row, const QString& heading) {
    for (int column = 0; column < view->model()->columnCount(); ++column)
        if (view->model()->headerData(column, Qt::Horizontal).toString().startsWith(heading))
            return view->model()->index(row, column);
    qFatal("No such column: %s", qPrintable(heading));
}

QString readCells(const QTableView* view, int row, const QStringList& headings) {
    QStringList texts;
    for (const QString& heading : headings)
        texts << findCell(view, row, heading).data().toString();
    return texts.join(u' ');
}

void typeIntoBodyCell(WindowDriver& driver, int row, const QString& heading, const QString& text) {
    const auto* view = driver.findWidget<QTableView>("Bodies");
    driver.clickMouse(
        driver.mapWidgetToWindow(view->viewport(), view->visualRect(findCell(view, row, heading)).center()));
    driver.typeText(text);
    driver.pressKey(Qt::Key_Return);
}

void exportFile(WindowDriver& driver, const QString& buttonText, const QString& path) {
    driver.queueFileSelection(path);
    driver.clickMouse(driver.findWidget<QToolButton>(buttonText));
}

void runTrial(WindowDriver& driver, const QString& restitution) {
    driver.enterFieldText("Restitution", restitution);
    driver.pressKey(Qt::Key_Right, Qt::ShiftModifier);
    driver.clickMouse(driver.findWidget<QToolButton>("Keep This Trial"));
}

void verifyHandouts(WindowDriver& driver, const QTemporaryDir& directory) {
    exportFile(driver, "Export…", directory.filePath("table.csv"));
    QVERIFY(readTextFile(directory.filePath("table.csv"), 9999)
                .contains(",0.5,0.5,1.5,1.5,0,-0.1875,0.5625,0.75,0.75,0.84375,0.5625,0.24609375,0.31640625\n2,"));
    exportFile(driver, "Worksheet…", directory.filePath("worksheet.pdf"));
    QCOMPARE(readFileBytes(directory.filePath("worksheet.pdf"), 1 << 24).count("/Type /Page\n"), 3);

    driver.pressKey(Qt::Key_F3);
    exportFile(driver, "Export…", directory.filePath("graph.png"));
    QCOMPARE(QImage(directory.filePath("graph.png")).width(), 1800);
    exportFile(driver, "Export…", directory.filePath("graph.csv"));
    QCOMPARE(readTextFile(directory.filePath("graph.csv"), 99999).section(u'\n', 1, 1), "0,0.75,0,0.75");
}

} // namespace

class LabTest : public QObject {
    Q_OBJECT

    TemporarySettings settings_;

private Q_SLOTS:
    void teacherRunsThreeTrialsAndExportsHandouts() {
        SceneFile otherCarts = loadSource(labId);
        for (Body& body : otherCarts.chapter.scene.world.bodies) {
            body.mass = 4;
            body.velocity = {-1, 0};
        }
        otherCarts.chapter.scene.world.settings.restitution = 0.9;
        saveSceneFile(otherCarts, settings_.directory.filePath("carts.carom"));
        WindowDriver driver(settings_.directory.filePath("carts.carom"));
        driver.pauseAndRewind();
        typeIntoBodyCell(driver, 0, "Mass", "500 g");
        typeIntoBodyCell(driver, 0, "Velocity", "1.5 m/s");
        typeIntoBodyCell(driver, 1, "Mass", "1.5");
        typeIntoBodyCell(driver, 1, "Velocity", "0");
        for (const char* restitution : {"0.5", "0", "1"})
            runTrial(driver, restitution);

        const auto* collisions = driver.findWidget<QTableView>("Collisions");
        const QStringList headings{"Trial",
                                   "Velocity after: 1st",
                                   "Velocity after: 2nd",
                                   "Total momentum: before",
                                   "Total momentum: after",
                                   "Kinetic energy: lost"};
        QCOMPARE(collisions->model()->rowCount(), 3);
        QCOMPARE(readCells(collisions, 0, headings), "1 −0.1875 0.5625 0.75 0.75 0.3164");
        QCOMPARE(readCells(collisions, 1, headings), "2 0.375 0.375 0.75 0.75 0.4219");
        QCOMPARE(readCells(collisions, 2, headings), "3 −0.75 0.75 0.75 0.75 0");
        QCOMPARE(readCells(driver.findWidget<QTableView>("Bodies"), 2, {"Body", "Momentum"}), "Total 0.75");
        verifyHandouts(driver, settings_.directory);

        driver.pressKey(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(loadSceneFile(driver.document.getSource()).chapter.trials.size(), 3U);
    }

    void continuedRunExtendsItsTrialAndExportHasOnlyKeptTrials() {
        WindowDriver driver(labId);
        driver.pauseAndRewind();
        typeIntoBodyCell(driver, 0, "Velocity", "4");
        driver.enterFieldText("Restitution", "1");
        driver.findWidget<QTableView>("Bodies")->setFocus();
        const QAbstractItemModel* collisions = driver.findWidget<QTableView>("Collisions")->model();
        driver.pressKey(Qt::Key_Right, Qt::ShiftModifier);
        driver.pressKey(Qt::Key_K);
        const QString path = settings_.directory.filePath("kept.csv");
        QVERIFY(saveCollisionTable(driver.document.toSceneFile(), 600, path, {}));
        QCOMPARE(readFileBytes(path, 10'000).count('\n'), 2);
        driver.pressKey(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(collisions->rowCount(), 2);
        driver.pressKey(Qt::Key_K);
        QCOMPARE(driver.document.getChapter().trials.size(), 1U);
        QCOMPARE(driver.document.getChapter().trials[0].size(), 2U);
    }

    void worksheetShowsResultsOnlyInKey() {
        WindowDriver driver(labId);
        driver.pauseAndRewind();
        runTrial(driver, "0.5");
        Chapter chapter = driver.document.getChapter();
        chapter.title = "<b>Carts</b>";
        QTextDocument document;
        document.setHtml(WorksheetHtml::formatDocument(chapter, std::make_shared<World>(chapter.scene.world),
                                                       chapter.trials, {1, 1}));
        const QStringList parts = document.toPlainText().split("Answer key: <b>Carts</b>");
        QCOMPARE(parts.size(), 2);
        QVERIFY(parts[0].contains("Velocity after") && !parts[0].contains("0.1875") && !parts[0].contains("0.75"));
        QVERIFY(parts[1].contains("−0.1875") && parts[1].contains("56.25%") &&
                parts[1].contains(chapter.answers.at(1)));
    }

    void tableCopiesCellsAndKeepsUntypedValues() {
        WindowDriver driver(labId);
        driver.pauseAndRewind();
        typeIntoBodyCell(driver, 0, "Mass", "0.123456789");
        typeIntoBodyCell(driver, 0, "Mass", "");
        QCOMPARE(driver.getBody(1).mass, 0.123456789);
        typeIntoBodyCell(driver, 0, "Mass", "3 m/s");
        QVERIFY(driver.session.getMessage().contains("kg, g"));

        const auto* view = driver.findWidget<QTableView>("Bodies");
        const auto mapCell = [&](int row, int column) {
            return driver.mapWidgetToWindow(view->viewport(),
                                            view->visualRect(view->model()->index(row, column)).center());
        };
        driver.dragMouse(mapCell(0, 0), mapCell(1, 1));
        driver.pressKey(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "Cart A\t0.123456789\nCart B\t1.5\n");
    }

    void graphDragSelectsInterval() {
        WindowDriver driver(labId);
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_F3);
        auto* panel = driver.findWidget<PlotPanel>("Plots");
        const QRectF axes = panel->getAxesRect();
        driver.dragMouse(driver.mapWidgetToWindow(panel, axes.center() - QPointF(0.3 * axes.width(), 0)),
                         driver.mapWidgetToWindow(panel, axes.center() + QPointF(0.3 * axes.width(), 0)));
        QTRY_VERIFY(panel->makeChart().selection);
        QCOMPARE(panel->makeChart().selection->min, 0.5);
        QCOMPARE(panel->makeChart().selection->max, 2.0);
    }

    void rulerAndStopwatchMeasureApproach() {
        WindowDriver driver(labId);
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_R);
        const Instruments& instruments = driver.document.getInstruments();
        for (const int index : {0, 1})
            driver.dragMouse(instruments.resolveRuler(driver.getWorld())[index],
                             driver.getBody(index + 1).position + Vec2{2, 2});
        QCOMPARE(driver.session.getUnits().formatQuantity(
                     distance(instruments.ruler->front(), instruments.ruler->back()), dimensions::length),
                 "2 m");

        driver.pressKey(Qt::Key_W);
        driver.pressKey(Qt::Key_Right, Qt::ShiftModifier);
        driver.clickMouse(driver.canvas.computeCamera().getVisibleBounds().getMax() - Vec2{40, 20});
        QCOMPARE(instruments.stopwatch.computeReading(999), 60.0);
        QVERIFY(!driver.document.isModified());
    }

    void protractorSnapsToContactNormal() {
        WindowDriver driver("bounces/reflection");
        driver.pauseAndRewind();
        driver.pressKey(Qt::Key_A);
        driver.dragMouse(driver.getWorld().settings.arenaSize / 2, Vec2{40, 40});
        driver.pressKey(Qt::Key_Right, Qt::ShiftModifier);
        const Impact impact = *driver.getWorld().findLatestImpact();
        const std::optional<Protractor>& protractor = driver.document.getInstruments().protractor;
        driver.dragMouse(protractor.value().center, impact.point + Vec2{2, 1});
        QVERIFY(protractor->center == impact.point);
        QVERIFY(distance(computeDirection(protractor->baseAngle), impact.normal) < 1e-9);
        QCOMPARE(computeDirection(protractor->computeReading()).x,
                 dot(normalize(impact.first.velocityAfter), impact.normal));
    }

    void unitsApplyToInspectorAndGravityPresets() {
        WindowDriver driver("sandbox");
        driver.queueDialogHandler([](QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_Return); });
        driver.triggerAction("Units");
        driver.pressKey(Qt::Key_2, Qt::ControlModifier);
        driver.clickMouse(Vec2{300, 200});
        driver.enterFieldText("x", "250 cm");
        QCOMPARE(driver.getBody(1).position.x, 250.0);
        QCOMPARE(driver.findWidget<QLineEdit>("x")->text(), "2.5");
        driver.findWidget<QComboBox>("Gravity preset")->setFocus();
        driver.pressKey(Qt::Key_Down, {}, 3);
        QCOMPARE(driver.getWorld().settings.gravity.y, 9.81 * 100 / 3600);
    }
};

QTEST_MAIN(LabTest)
#include "core/io/catalog.h"
#include "lab_test.moc"
