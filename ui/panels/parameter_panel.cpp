#include "ui/panels/parameter_panel.h"

#include "ui/model/edit_actions.h"
#include "ui/panels/control_row.h"
#include "ui/render/overlays.h"
#include "ui/widgets/style.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace carom {
namespace {

QPixmap renderLegendIcon(Overlay overlay, const Theme& theme) {
    constexpr int pixelRatio = 3;
    const int iconSize = scaleToFont(20);
    QPixmap legend(QSize(iconSize, iconSize) * pixelRatio);
    legend.setDevicePixelRatio(pixelRatio);
    legend.fill(Qt::transparent);
    QPainter painter(&legend);
    painter.setRenderHint(QPainter::Antialiasing);
    paintOverlayIcon(painter, QRectF(0, 0, iconSize, iconSize), overlay, Theme::fromKind(theme.kind, iconSize / 20.0));
    return legend;
}

} // namespace

ParameterPanel::ParameterPanel(EditorSession& session) : session_(session) {
    connect(&session.document, &SceneDocument::chapterChanged, this, &ParameterPanel::rebuildContent);
    connect(&session, &EditorSession::themeChanged, this, &ParameterPanel::rebuildContent);
}

void ParameterPanel::setCompact(bool isCompact) {
    isCompact_ = isCompact;
    rebuildContent();
}

void ParameterPanel::rebuildContent() {
    const Chapter& chapter = session_.document.getChapter();
    QVBoxLayout* columnLayout = resetContent();
    if (!isCompact_)
        columnLayout->addWidget(makeLabel(tr("Parameters"), "heading"));
    for (const ParameterControl& control : chapter.controls)
        columnLayout->addWidget(new ControlRow(session_, control, isCompact_));
    const bool isAboutRules =
        session_.document.getComparisonRule() || chapter.comparisonRule ||
        std::ranges::contains(chapter.controls, &getSceneParameter(u"rule"), &ParameterControl::parameter);
    if (chapter.topic != Topic::Hit && chapter.topic != Topic::Overlap && (!isCompact_ || isAboutRules))
        columnLayout->addLayout(createComparisonRow());
    if (chapter.clickAction == ClickAction::Add) {
        auto* removeButton = new QPushButton(tr("Remove the oldest"));
        connect(removeButton, &QPushButton::clicked, this, [this] { EditActions::removeOldestBody(session_); });
        columnLayout->addWidget(removeButton);
    }
    if (chapter.availableOverlays.bits.any() && !isCompact_) {
        columnLayout->addSpacing(4);
        columnLayout->addWidget(makeLabel(tr("Show"), "heading"));
    }
    auto* overlayLayout = new QVBoxLayout;
    overlayLayout->setSpacing(0);
    columnLayout->addLayout(overlayLayout);
    for (std::size_t i = 0; i < overlayEntries.size(); ++i)
        if (chapter.availableOverlays.bits[i])
            overlayLayout->addWidget(createOverlayCheckBox(static_cast<Overlay>(i)));
    columnLayout->addStretch();
}

QLayout* ParameterPanel::createComparisonRow() {
    auto* rowLayout = new QHBoxLayout;
    QComboBox* comboBox = addLabeledComboBox(rowLayout, tr("Compare"));
    comboBox->setAccessibleName(tr("Compare with"));
    comboBox->addItem(tr("Nothing"));
    for (const EnumEntry& rule : getSceneParameter(u"rule").choices)
        comboBox->addItem(rule.getLabel());

    SceneDocument& document = session_.document;
    const auto syncComboBox = [comboBox, &document] {
        comboBox->setCurrentIndex(document.getComparisonRule() ? static_cast<int>(*document.getComparisonRule()) + 1
                                                               : 0);
    };
    syncComboBox();
    connect(&document, &SceneDocument::stateChanged, comboBox, syncComboBox);
    connect(comboBox, &QComboBox::activated, this, [&document](int index) {
        document.setComparisonRule(index > 0 ? std::optional(static_cast<CollisionRule>(index - 1)) : std::nullopt);
    });
    return rowLayout;
}

QWidget* ParameterPanel::createOverlayCheckBox(Overlay overlay) {
    auto* checkBox = new QCheckBox(overlayEntries[static_cast<std::size_t>(overlay)].getLabel());
    checkBox->setIcon(renderLegendIcon(overlay, session_.getTheme()));
    const auto syncCheckBox = [=, this] { checkBox->setChecked(session_.document.getOverlays().hasOverlay(overlay)); };
    syncCheckBox();
    connect(&session_.document, &SceneDocument::stateChanged, checkBox, syncCheckBox);
    checkBox->setMinimumWidth(1);
    connect(checkBox, &QCheckBox::clicked, this,
            [this, overlay](bool checked) { session_.document.setOverlayVisible(overlay, checked); });
    return checkBox;
}

} // namespace carom
