#include "tests/practice/practice_fixture.h"

#include "core/io/file_io.h"
#include "core/script/script_process.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QTextBrowser>

namespace carom::practice {

QString writeTestFile(const QTemporaryDir& directory, const QString& relativePath, const QByteArray& bytes) {
    QString path = directory.filePath(relativePath);
    QDir().mkpath(QFileInfo(path).path());
    writeAtomically(path, bytes);
    return path;
}

void useTemporarySettings(const QTemporaryDir& directory) {
    ScriptProcess::setProgramPath(CAROM_PROGRAM);
    QCoreApplication::setOrganizationName("carom");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, directory.path());
    QSettings().clear();
}

PracticeFixture::PracticeFixture(const QString& chapterId) {
    auto* mainLayout = new QVBoxLayout(this);
    mainLayout->addWidget(panel->getPreviewWidget(), 3);
    mainLayout->addWidget(panel, 2);
    panel->getPreviewWidget()->show();
    panel->selectChapterExercise(chapterId);
    resize(1000, 640);
    show();
    QVERIFY(QTest::qWaitForWindowExposed(this));
}

QString PracticeFixture::getVerdictText() const {
    return findChild<QLabel*>("verdictLabel")->text();
}

QString PracticeFixture::getFeedbackText() const {
    return findChild<QTextBrowser*>("feedbackView")->toPlainText();
}

void PracticeFixture::clickButton(const QString& name) const {
    for (QPushButton* button : findChildren<QPushButton*>())
        if (button->isVisible() && (button->objectName() == name || button->text() == name))
            return QTest::mouseClick(button, Qt::LeftButton);
    QFAIL(qPrintable("No such button: " + name));
}

void PracticeFixture::typeFunctionBody(const QString& body) const {
    getEditor()->goToLine(2);
    QTest::keySequence(getEditor(), QKeySequence::SelectStartOfLine);
    QTest::keyClicks(getEditor(), body);
}

bool PracticeFixture::waitForText(const QString& expectedText) const {
    return QTest::qWaitFor([&] { return getFeedbackText().contains(expectedText); }, timeoutMs);
}

bool PracticeFixture::waitForComparison(const std::function<bool(const Comparison&)>& predicate) const {
    return QTest::qWaitFor([&] { return getComparison().actual && predicate(getComparison()); }, timeoutMs);
}

} // namespace carom::practice
