#include "core/io/catalog.h"
#include "core/io/file_io.h"
#include "core/source/simulation_source.h"
#include "ui/panels/explanation_panel.h"

#include <QScrollBar>
#include <QTest>

using namespace carom;

namespace {

struct PanelSize {
    QSize size;
    int comparisonHeight;
    double scale;
};

/// In the window, and presenting at 1366×768 and at 1920×1080.
constexpr std::array<PanelSize, 3> panelSizes{{{{758, 116}, 190, 1}, {{804, 161}, 200, 1.35}, {{1130, 223}, 280, 1.9}}};

const QByteArray tunnelingSceneJson = R"({"carom": 2, "size": [600, 400], "rule": "overlap-only", "compare": "exact",
    "why": "sweep", "walls": [{"from": [300, 100], "to": [300, 300]}],
    "bodies": [{"shape": "circle", "position": [450, 200], "radius": 15, "velocity": [-60, 0]}]})";

const QByteArray stickingSceneJson = R"({"carom": 2, "size": [400, 320], "rule": "flip-on-touch",
    "compare": "direction-check", "bodies": [{"shape": "circle", "position": [388, 90], "radius": 24, "velocity": [-5, 0]}]})";

QString removeSpaces(QString text) {
    return text.remove(u' ');
}

/// A visible panel on a paused session.
struct PanelFixture {
    explicit PanelFixture(const SceneFile& sceneFile) {
        session.document.openScene(sceneFile, {});
        session.playback.setPlaying(false);
        resizePanel(panelSizes.front());
        panel.show();
    }

    void resizePanel(const PanelSize& panelSize) {
        session.setTheme(Theme::fromKind(ThemeKind::Light, panelSize.scale));
        panel.resize(panelSize.size.width(),
                     session.document.getComparisonRule() ? panelSize.comparisonHeight : panelSize.size.height());
        waitUntilIdle();
    }

    void seekToFrame(int frame) {
        session.playback.seekTo(frame);
        waitUntilIdle();
    }

    void waitUntilIdle() {
        QCoreApplication::processEvents();
        if (!QTest::qWaitFor([this] { return !session.playback.isBusy(); }, 120'000))
            qFatal("The session is still busy after 120 s.");
        QCoreApplication::processEvents();
    }

    /// Returns a description of the first text that is clipped, incomplete or overlapped, or of a key line that is out
    /// of view. Returns an empty string if there is none.
    QString findLayoutFault() const {
        const ExplanationLayout& layout = panel.getLayout();
        const QRect viewportRect = panel.viewport()->rect();
        if (layout.sections.size() != session.playback.getFrame()->panes.size())
            return "A run has no section.";
        std::vector<QRect> textRects;
        for (const ExplanationSection& section : layout.sections) {
            const QRect summaryRect =
                QFontMetrics(section.headerFont).boundingRect(section.summaryRect, Qt::TextWordWrap, section.summary);
            if (!section.summaryRect.contains(summaryRect) || !viewportRect.contains(section.summaryRect))
                return "Clipped summary: " + section.summary;
            textRects.push_back(section.summaryRect);
            std::vector<std::array<QString, 2>> shownTexts(section.lines.size());
            for (const TextRun& run : section.code.runs) {
                shownTexts[run.lineIndex][run.isEvaluation ? 1 : 0] += removeSpaces(run.text);
                QRect rect = layout.computeRunRect(section, run);
                if (rect.isEmpty() && section.lines[run.lineIndex].isKey)
                    return "Key line out of view: " + run.text;
                if (rect.isEmpty() && !panel.verticalScrollBar()->isVisible())
                    return "Out of view with no scroll bar: " + run.text;
                if (rect.isEmpty())
                    continue;
                const QFontMetrics metrics(layout.codeFont);
                rect.setWidth(metrics.horizontalAdvance(run.text));
                if (!viewportRect.contains(rect) || rect.height() < metrics.height() - 1 ||
                    std::ranges::any_of(textRects, [&](const QRect& other) { return other.intersects(rect); }))
                    return "Clipped or overlapped: " + run.text;
                textRects.push_back(rect);
            }
            for (std::size_t i = 0; i < section.lines.size(); ++i) {
                const LineText& line = section.lines[i];
                const auto& [code, evaluation] = shownTexts[i];
                if (code != removeSpaces(line.code) ||
                    (evaluation != removeSpaces(line.evaluation) && evaluation != removeSpaces(line.result)))
                    return "Incomplete: " + line.code;
            }
        }
        return {};
    }

    QStringList findDifferingLines(std::size_t runIndex) const {
        QStringList lines;
        for (int i = 0; const CodeLine& line : session.getExplanation(runIndex).lines)
            if (panel.isDifferingLine(runIndex, i++))
                lines << line.formatCode();
        return lines;
    }

    EditorSession session{SimulationSource::createSource};
    ExplanationPanel panel{session};
};

} // namespace

class ExplanationPanelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyChapterFitsAtEverySize_data() {
        QTest::addColumn<QString>("id");
        for (const Lesson& lesson : getCourse())
            for (const Lesson::Entry& entry : lesson.chapters)
                QTest::newRow(qPrintable(entry.source)) << entry.source;
    }

    void everyChapterFitsAtEverySize() {
        QFETCH(QString, id);
        PanelFixture fixture(loadSource(id));
        for (const int frame : {1, 8, 70, 150}) {
            fixture.seekToFrame(frame);
            for (const PanelSize& panelSize : panelSizes) {
                fixture.resizePanel(panelSize);
                const QString fault = fixture.findLayoutFault();
                QVERIFY2(
                    fault.isEmpty(),
                    qPrintable(QStringLiteral("frame %1, scale %2: %3").arg(frame).arg(panelSize.scale).arg(fault)));
            }
        }
    }

    void narrowPanelWrapsCodeAndScrolls() {
        PanelFixture fixture(parseSceneFile(tunnelingSceneJson));
        fixture.seekToFrame(3);
        fixture.resizePanel({{360, 0}, 190, 1});
        QCOMPARE(fixture.findLayoutFault(), QString());
        const ExplanationLayout& layout = fixture.panel.getLayout();
        const auto showsLastRow = [&](const ExplanationSection& section) {
            return !layout.computeRunRect(section, section.code.runs.back()).isEmpty();
        };
        QVERIFY(layout.sections[0].code.runs[0].text.size() < layout.sections[0].lines[0].code.size());
        QVERIFY(!std::ranges::all_of(layout.sections, showsLastRow));
        fixture.panel.verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
        QVERIFY(std::ranges::all_of(layout.sections, showsLastRow));
    }

    void longStatementFlowsIntoTwoBlocks() {
        std::vector<LineText> lines;
        for (const char* code : {"rect(x, y, w, h);", "if (a", " && b) {", "  fill(0);", "}"})
            lines.push_back({code});
        const CodeLayout layout = layOutCodeInTwoBlocks(lines, 60, 4, EvaluationDetail::AllLines).value();
        QCOMPARE(layout.rowCount, 3);
        QVERIFY(layout.lineAreas[2].firstColumnIndex == 0 && layout.lineAreas[3].firstColumnIndex > 17);
        QVERIFY(!layOutCodeInTwoBlocks(lines, 30, 4, EvaluationDetail::AllLines));
    }

    void comparisonShowsBothRulesAndMarksDifferingLine() {
        PanelFixture fixture(parseSceneFile(stickingSceneJson));
        fixture.seekToFrame(11);
        const std::vector<ExplanationSection>& sections = fixture.panel.getLayout().sections;
        QCOMPARE(sections.size(), 2U);
        QVERIFY(sections[0].heading.startsWith("Bug: ") && sections[1].heading.startsWith("Fix: "));
        QCOMPARE(fixture.findDifferingLines(0), QStringList{"if (x + radius >= width) {"});
        QCOMPARE(fixture.findDifferingLines(1), QStringList{"if (x + radius >= width && vx > 0) {"});
        QCOMPARE(sections[0].lines[0].evaluation, "388 + 24 >= 400 → true");
        QCOMPARE(sections[0].lines[1].result, "→ 5 px/frame");
        QCOMPARE(sections[1].lines[0].result, "→ false");
    }

    void hoveredLineHighlightsItsOwnPane() {
        PanelFixture fixture(parseSceneFile(tunnelingSceneJson));
        fixture.seekToFrame(5);
        for (const auto& [runIndex, expectedLabel] : {std::pair{1U, "gap = 15 px"}, {0U, "distanceToWall = 30 px"}}) {
            const ExplanationLayout& layout = fixture.panel.getLayout();
            QTest::mousePress(fixture.panel.viewport(), Qt::LeftButton, {},
                              layout.computeLineRect(layout.sections[runIndex], 0).center());
            fixture.waitUntilIdle();
            const RenderState state = fixture.session.makeRenderState();
            QVERIFY(state.panes[1 - runIndex].highlightedAnnotations.empty());
            QCOMPARE(state.panes[runIndex].highlightedAnnotations.at(1).label, expectedLabel);
        }
    }

    void walkthroughKeepsEachPhaseInView() {
        for (const PanelSize& panelSize : panelSizes) {
            PanelFixture fixture(parseSceneFile(tunnelingSceneJson));
            fixture.resizePanel(panelSize);
            fixture.seekToFrame(2);
            fixture.session.playback.setActiveRun(1);
            for (const StepPhase::Kind kind : {StepPhase::Kind::Move, StepPhase::Kind::Detect, StepPhase::Kind::Contact,
                                               StepPhase::Kind::Reflect, StepPhase::Kind::Finish}) {
                fixture.session.playback.seekToNextStepPhase();
                fixture.waitUntilIdle();
                QCOMPARE(fixture.session.playback.getStepPhase().value().kind, kind);
                QVERIFY(std::ranges::any_of(fixture.panel.getLayout().sections[1].lines, &LineText::isKey));
                QCOMPARE(fixture.findLayoutFault(), QString());
            }
        }
    }
};

QTEST_MAIN(ExplanationPanelTest)
#include "explanation_panel_test.moc"
