#include "ui/window/theme_controller.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/style.h"

#include <QActionGroup>
#include <QMenu>
#include <QScreen>
#include <QSettings>

namespace carom {
namespace {

constexpr Range<int> fontScaleStepRange{-2, 6};
constexpr double fontScalePerStep = 1.12;
/// The window's layout fits these sizes at font scale 1, in px.
constexpr QSizeF presentationSize{1012, 570};
constexpr double minPresentationWidth = 960;
constexpr double minWindowWidth = 1170;

} // namespace

ThemeController::ThemeController(EditorSession& session, QWidget* window)
    : session_(session), window_(window),
      themeIndex_(std::clamp<int>(QSettings().value("theme").toInt(), 0, themeEntries.size() - 1)),
      fontScaleSteps_(
          std::clamp(QSettings().value("typeSteps").toInt(), fontScaleStepRange.min, fontScaleStepRange.max)) {
    updateTheme();
}

void ThemeController::populateMenu(QMenu* menu) {
    QAction* largerTextAction = makeAction(window_, tr("&Larger Text"), {}, [this] { adjustFontScale(1); });
    largerTextAction->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu->addAction(largerTextAction);
    menu->addAction(
        makeAction(window_, tr("&Smaller Text"), Qt::CTRL | Qt::Key_Minus, [this] { adjustFontScale(-1); }));
    menu->addAction(
        makeAction(window_, tr("&Usual Text"), Qt::CTRL | Qt::Key_0, [this] { adjustFontScale(-fontScaleSteps_); }));
    menu->addSeparator();
    auto* themeGroup = new QActionGroup(menu);
    for (int themeIndex = 0; themeIndex < std::ssize(themeEntries); ++themeIndex) {
        const auto selectTheme = [this, themeIndex](bool) {
            QSettings().setValue("theme", themeIndex_ = themeIndex);
            updateTheme();
        };
        themeGroup->addAction(makeToggleAction(window_, themeEntries[themeIndex].getLabel(), {}, selectTheme))
            ->setChecked(themeIndex == themeIndex_);
    }
    menu->addActions(themeGroup->actions());
}

void ThemeController::setPresenting(bool presenting) {
    presenting_ = presenting;
    updateTheme();
}

void ThemeController::updateTheme() {
    const QSize screenSize = window_->screen()->size();
    const double baseScale =
        presenting_
            ? std::max(1.0, presentationSize.scaled(screenSize, Qt::KeepAspectRatio).width() / presentationSize.width())
            : 1;
    const Theme theme =
        Theme::fromKind(static_cast<ThemeKind>(themeIndex_), baseScale * std::pow(fontScalePerStep, fontScaleSteps_));
    // Widgets are limited to the scale that fits the screen width; the canvas and `ExplanationPanel` are not.
    const double maxWidgetScale =
        std::max(1.0, screenSize.width() / (presenting_ ? minPresentationWidth : minWindowWidth));
    applyTheme(Theme::fromKind(theme.kind, std::min(theme.scale, maxWidgetScale)));
    session_.setTheme(theme);
}

void ThemeController::adjustFontScale(int steps) {
    fontScaleSteps_ = std::clamp(fontScaleSteps_ + steps, fontScaleStepRange.min, fontScaleStepRange.max);
    QSettings().setValue("typeSteps", fontScaleSteps_);
    updateTheme();
}

} // namespace carom
