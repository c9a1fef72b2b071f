#include "ui/widgets/column_splitter.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/style.h"

#include <QAbstractButton>
#include <QHBoxLayout>
#include <QPainter>
#include <QSettings>

namespace carom {
namespace {

constexpr double maxColumnFraction = 0.45;

/// A narrow strip along a column, checked while that is open. Its arrow shows which way a click moves the edge.
class ColumnToggleButton : public QAbstractButton {
public:
    explicit ColumnToggleButton(int side) : side_(side) {
        setCheckable(true);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    }

    QSize sizeHint() const override { return {scaleToFont(13), scaleToFont(40)}; }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), mixColors(palette().color(QPalette::AlternateBase), palette().color(QPalette::Link),
                                           underMouse() || hasFocus() ? 0.2 : 0));
        const int iconSize = scaleToFont(18);
        loadIcon(isChecked() == (side_ == 0) ? "previous" : "next")
            .paint(&painter, (width() - iconSize) / 2, (height() - iconSize) / 2, iconSize, iconSize);
    }

private:
    int side_;
};

} // namespace

ColumnSplitter::ColumnSplitter(QWidget* leftColumn, QWidget* center, QWidget* rightColumn) {
    setChildrenCollapsible(false);
    auto* centerRow = new QWidget;
    auto* rowLayout = new QHBoxLayout(centerRow);
    rowLayout->setContentsMargins({});
    rowLayout->setSpacing(0);
    for (const int side : {0, 1}) {
        QAbstractButton* button = toggleButtons_[side] = new ColumnToggleButton(side);
        button->setText(side == 0 ? tr("Show or Hide the Left Column") : tr("Show or Hide the Right Column"));
        button->setToolTip(button->text());
        connect(button, &QAbstractButton::clicked, this, [this, side](bool checked) { setColumnOpen(side, checked); });
        rowLayout->addWidget(button);
    }
    rowLayout->insertWidget(1, center, 1);
    for (QWidget* child : {leftColumn, centerRow, rightColumn})
        addWidget(child);
    connect(this, &QSplitter::splitterMoved, this, [this](int, int handleIndex) {
        const int side = handleIndex - 1;
        QSettings().setValue(makeSettingsKey(side, "width"), 1000.0 * widget(2 * side)->width() / scaleToFont(1000));
    });
}

void ColumnSplitter::setProfile(const Profile& profile) {
    profile_ = profile;
    applyProfile();
}

QString ColumnSplitter::makeSettingsKey(int side, const char* property) const {
    return QStringLiteral("layout/%1/%2/%3").arg(profile_.name, side == 0 ? "left" : "right", property);
}

bool ColumnSplitter::isColumnOpen(int side) const {
    return toggleButtons_[side]->isChecked();
}

void ColumnSplitter::setColumnOpen(int side, bool isOpen) {
    QSettings().setValue(makeSettingsKey(side, "open"), isOpen);
    applyProfile();
}

void ColumnSplitter::applyProfile() {
    for (const int side : {0, 1}) {
        const auto [defaultWidth, isOpenByDefault] = profile_.columns[side];
        const bool isOpen =
            defaultWidth > 0 && QSettings().value(makeSettingsKey(side, "open"), isOpenByDefault).toBool();
        toggleButtons_[side]->setVisible(defaultWidth > 0);
        toggleButtons_[side]->setChecked(isOpen);
        widget(2 * side)->setVisible(isOpen);
    }
    applyWidths();
    Q_EMIT columnsChanged();
}

void ColumnSplitter::applyWidths() {
    QList<int> widths{0, width(), 0};
    for (const int side : {0, 1}) {
        if (!isColumnOpen(side))
            continue;
        const double storedWidth =
            QSettings().value(makeSettingsKey(side, "width"), profile_.columns[side].defaultWidth).toDouble();
        widths[2Z * side] = std::min(scaleToFont(qBound(1.0, storedWidth, 1e4)), qRound(maxColumnFraction * width()));
        widths[1] -= widths[2Z * side] + handleWidth();
    }
    setSizes(widths);
}

void ColumnSplitter::resizeEvent(QResizeEvent* event) {
    QSplitter::resizeEvent(event);
    applyWidths();
}

} // namespace carom
