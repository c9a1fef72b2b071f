#include "core/io/file_io.h"
#include "tests/practice/practice_fixture.h"
#include "ui/exercises/class_dialog.h"
#include "ui/exercises/exercise_dialog.h"
#include "ui/widgets/style.h"

#include <QApplication>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QMessageBox>

using namespace carom;
using namespace carom::practice;

namespace {

/// Calls `handler` once, when a modal dialog of this type is open.
template <class Dialog>
void queueDialogHandler(const std::function<void(Dialog&)>& handler) {
    auto* timer = new QTimer(qApp);
    QObject::connect(timer, &QTimer::timeout, [timer, handler] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
            timer->stop();
            handler(*dialog);
        }
    });
    timer->start(5);
}

void replaceText(QWidget* field, const QString& text) {
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClicks(field, text);
}

void queueFileName(const QString& path) {
    queueDialogHandler<QFileDialog>([path](QFileDialog& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog&>(dialog).accept();
    });
}

QWidget* findField(const QWidget& dialog, const QString& accessibleName) {
    const QWidgetList widgets = dialog.findChildren<QWidget*>();
    return *std::ranges::find(widgets, accessibleName, &QWidget::accessibleName);
}

bool waitForLabel(const QWidget& dialog, const char* objectName, const QString& expectedText) {
    return QTest::qWaitFor([&] { return dialog.findChild<QLabel*>(objectName)->text().contains(expectedText); },
                           timeoutMs);
}

} // namespace

class TeacherWorkflowTest : public QObject {
    Q_OBJECT

    QTemporaryDir directory_;

private Q_SLOTS:
    void initTestCase() { applyTheme(Theme::fromKind(ThemeKind::Light)); }
    void init() { useTemporarySettings(directory_); }

    void newExerciseIsWrittenSolvedHandedInAndGraded() {
        const PracticeFixture fixture("hit-testing/circle");
        queueDialogHandler<ExerciseDialog>([&](ExerciseDialog& dialog) {
            for (const auto& [name, text] : {std::pair{"Title", "On screen"},
                                             {"Task", "Limit `x`."},
                                             {"Function", "limit(x, w)"},
                                             {"Minimum of x", "many"},
                                             {"Model answer", "limit = (x, w) => constrain(x, 0, w)"}})
                replaceText(findField(dialog, name), text);
            QVERIFY(waitForLabel(dialog, "statusLabel", "arguments.x[0]: expected a number"));
            dialog.close();
        });
        fixture.clickButton("Write exercise…");
        queueDialogHandler<ExerciseDialog>([&](ExerciseDialog& dialog) {
            replaceText(findField(dialog, "Minimum of x"), "-100");
            queueFileName(directory_.filePath("limit"));
            fixture.clickButton("Save and try…");
        });
        fixture.clickButton("Write exercise…");
        QVERIFY(readFileBytes(directory_.filePath("limit.json"), 1000).contains(R"({"x": [-100,400], "w": [0,400]})"));

        fixture.typeFunctionBody("return max(0, min(x, w));");
        QVERIFY(fixture.waitForText("agrees"));
        writeTestFile(directory_, "class/bo.js", "function limit(x, w) { return min(x, w); }");
        queueDialogHandler<QInputDialog>([&](QInputDialog& dialog) {
            replaceText(dialog.findChild<QLineEdit*>(), "=Al");
            queueFileName(directory_.filePath("class/a.l"));
            dialog.accept();
        });
        fixture.clickButton("Hand in…");

        queueFileName(directory_.filePath("class"));
        queueDialogHandler<ClassDialog>([&](ClassDialog& dialog) {
            const auto closeDialog = qScopeGuard([&dialog] { dialog.close(); });
            auto* table = dialog.findChild<QTableWidget*>();
            QTRY_VERIFY_WITH_TIMEOUT(table->item(0, 1) && table->item(1, 1), timeoutMs);
            QCOMPARE(table->item(0, 1)->text(), "100");
            QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->visualItemRect(table->item(1, 1)).center());
            QVERIFY(dialog.findChild<QTextBrowser*>()->toPlainText().contains("should return 0, but it returns -"));
            queueFileName(directory_.filePath("scores"));
            fixture.clickButton("Export CSV…");
        });
        fixture.clickButton("Grade a class…");
        const QStringList rows = readTextFile(directory_.filePath("scores.csv"), 10'000).split(u'\n');
        QCOMPARE(rows.value(0), "file,student,on-screen,mean,on-screen failure");
        QVERIFY2(rows.value(1).endsWith("a.l.caromanswers,'=Al,100,100,"), qPrintable(rows.value(1)));
    }

    void openedExerciseOutlivesFileAndRemovalKeepsAnswer() {
        const auto openExercise = [&](const PracticeFixture& fixture) {
            queueFileName(writeTestFile(directory_, "shared.json", limitExerciseJson.toByteArray()));
            fixture.clickButton("Open exercise…");
            QFile::remove(directory_.filePath("shared.json"));
        };
        openExercise(PracticeFixture("sandbox"));
        const PracticeFixture fixture("sandbox");
        auto* comboBox = fixture.findChild<QComboBox*>();
        QTest::keyClick(comboBox, Qt::Key_End);
        QCOMPARE(comboBox->currentText(), "Keep it on screen");
        fixture.typeFunctionBody("return 7;");
        queueDialogHandler<QMessageBox>([](QMessageBox& box) { box.button(QMessageBox::Yes)->click(); });
        fixture.clickButton("Remove");
        QCOMPARE(comboBox->findText("Keep it on screen"), -1);
        openExercise(fixture);
        QVERIFY(fixture.getEditor()->toPlainText().contains("return 7;"));
    }

    void invalidExerciseFileShowsKey() {
        const PracticeFixture fixture("sandbox");
        QString message;
        queueFileName(writeTestFile(directory_, "bad.json", limitExerciseJson.toByteArray().replace("500]", "-500]")));
        queueDialogHandler<QMessageBox>([&message](QMessageBox& box) {
            message = box.text();
            box.close();
        });
        fixture.clickButton("Open exercise…");
        QVERIFY2(message.contains("bad.json: arguments.x[1]: expected"), qPrintable(message));
    }
};

QTEST_MAIN(TeacherWorkflowTest)
#include "teacher_workflow_test.moc"
