#include "ui/panels/repeat_dialog.h"

#include "ui/model/selection_actions.h"
#include "ui/render/camera.h"
#include "ui/widgets/style.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace carom {
namespace {

constexpr std::size_t maxPreviewAnnotationCount = 3000;

Annotations makeOutlines(const EntityGroup& group) {
    Annotations outlines;
    for (const GroupMember& member : group) {
        if (const Body* body = std::get_if<Body>(&member.value)) {
            outlines.push_back(Annotation::makeOutline(body->shape, body->position));
            continue;
        }
        const std::vector<Vec2> points = computePolyline(std::get<Wall>(member.value), 0.5);
        for (std::size_t index = 1; index < points.size(); ++index)
            outlines.push_back(Annotation::makeLine(points[index - 1], points[index]));
    }
    return outlines;
}

} // namespace

void RepeatDialog::repeatSelection(EditorSession& session, QWidget* parent) {
    session.playback.setPlaying(false);
    EntityGroup group = SelectionActions::copyRepeatSource(session);
    if (group.empty())
        return;
    RepeatDialog dialog(session, std::move(group), parent);
    // At the right edge of the window, the dialog does not cover the preview.
    const QRect windowRect = parent->window()->geometry();
    dialog.adjustSize();
    dialog.move(windowRect.right() - dialog.width() - 8, windowRect.top() + 40);
    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    session.setHighlights({});
    if (isAccepted)
        SelectionActions::repeatSelection(session, dialog.getPattern());
}

RepeatDialog::RepeatDialog(EditorSession& session, EntityGroup group, QWidget* parent)
    : QDialog(parent), session_(session), group_(std::move(group)), form_(new QFormLayout(this)),
      kindComboBox_(new QComboBox), columnCountSpinBox_(new QSpinBox), rowCountSpinBox_(new QSpinBox),
      spacingSpinBoxes_{new QDoubleSpinBox, new QDoubleSpinBox}, statusLabel_(makeLabel({}, "secondary")),
      buttonBox_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setWindowTitle(tr("Repeat"));
    // In the order of `RepeatPattern::Kind`.
    kindComboBox_->addItems(
        {tr("Row"), tr("Grid"), tr("Staggered grid"), tr("Triangle, tip up"), tr("Triangle, tip left")});
    for (QSpinBox* spinBox : {columnCountSpinBox_, rowCountSpinBox_}) {
        spinBox->setRange(1, RepeatPattern::maxCount);
        connect(spinBox, &QSpinBox::valueChanged, this, &RepeatDialog::updatePreview);
    }
    for (QDoubleSpinBox* spinBox : spacingSpinBoxes_) {
        const Units& units = session.getUnits();
        spinBox->setDecimals(2 + std::max(0, qCeil(std::log10(units.fromDisplay(1, dimensions::length)))));
        spinBox->setSingleStep(computeNiceStep(units.toDisplay(1, dimensions::length)));
        spinBox->setRange(units.toDisplay(coordinateRange.min, dimensions::length),
                          units.toDisplay(coordinateRange.max, dimensions::length));
        spinBox->setSuffix(u' ' + units.formatSymbol(dimensions::length));
        connect(spinBox, &QDoubleSpinBox::valueChanged, this, &RepeatDialog::updatePreview);
    }
    statusLabel_->setWordWrap(true);
    statusLabel_->setAlignment(Qt::AlignTop);
    statusLabel_->setMinimumHeight(3 * fontMetrics().lineSpacing());

    form_->setSpacing(8);
    form_->addRow(tr("&Pattern"), kindComboBox_);
    form_->addRow(tr("&Columns"), columnCountSpinBox_);
    form_->addRow(tr("&Rows"), rowCountSpinBox_);
    form_->addRow(tr("Spacing &x"), spacingSpinBoxes_[0]);
    form_->addRow(tr("Spacing &y"), spacingSpinBoxes_[1]);
    form_->addRow(statusLabel_);
    form_->addRow(buttonBox_);
    connect(kindComboBox_, &QComboBox::currentIndexChanged, this, &RepeatDialog::loadDefaultPattern);
    connect(buttonBox_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttonBox_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    kindComboBox_->setFocus();
    loadDefaultPattern();
}

RepeatPattern RepeatDialog::getPattern() const {
    return {static_cast<RepeatPattern::Kind>(kindComboBox_->currentIndex()), columnCountSpinBox_->value(),
            rowCountSpinBox_->value(),
            Vec2{spacingSpinBoxes_[0]->value(), spacingSpinBoxes_[1]->value()} *
                session_.getUnits().fromDisplay(1, dimensions::length)};
}

void RepeatDialog::loadDefaultPattern() {
    const RepeatPattern pattern = makeDefaultPattern(getPattern().kind, group_, getArenaSize());
    const bool hasRows = pattern.kind != RepeatPattern::Kind::Row;
    columnCountSpinBox_->setValue(pattern.columnCount);
    rowCountSpinBox_->setValue(hasRows ? pattern.rowCount : 1);
    for (const int axis : {0, 1})
        spacingSpinBoxes_[axis]->setValue(session_.getUnits().toDisplay(pattern.spacing[axis], dimensions::length));
    for (const auto& [spinBox, isUsed] :
         {std::pair{columnCountSpinBox_, !pattern.isTriangle()}, {rowCountSpinBox_, hasRows}}) {
        spinBox->setEnabled(isUsed);
        form_->labelForField(spinBox)->setEnabled(isUsed);
    }
    updatePreview();
}

void RepeatDialog::updatePreview() {
    const RepeatLayout layout = computeRepeatLayout(getPattern(), group_, getArenaSize());
    const auto capacity = SelectionActions::checkRepeatCapacity(session_, group_, layout.offsets.size());
    QString status = tr("New copies: %1.").arg(layout.offsets.size());
    if (layout.omittedCount > 0)
        status += u'\n' + tr("Outside the arena, and left out: %1.").arg(layout.omittedCount);
    statusLabel_->setText(capacity ? status : tr("Too many: %1.").arg(capacity.error()));
    buttonBox_->button(QDialogButtonBox::Ok)->setEnabled(capacity && !layout.offsets.empty());

    Annotations outlines;
    for (std::size_t index = 0; index < layout.offsets.size() && outlines.size() < maxPreviewAnnotationCount; ++index)
        outlines.append_range(makeOutlines(translateGroup(group_, layout.offsets[index])));
    session_.setHighlights(std::move(outlines));
}

} // namespace carom
