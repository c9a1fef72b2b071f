#include "ui/widgets/number_field.h"

#include <QKeyEvent>
#include <QLocale>

namespace carom {
NumberField::NumberField(const Parameter& parameter, const Units& units, const QString& name)
    : parameter_(parameter), units_(units) {
    setAccessibleName(name);
    setAlignment(Qt::AlignRight);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void NumberField::showValue(std::optional<double> value) {
    displayedText_ = value ? units_.formatNumber(*value, parameter_.getDimension()) : QString();
    if (hasFocus() || text() == displayedText_)
        return;
    setText(displayedText_);
    setCursorPosition(0); // A number that is too long keeps its leading digits.
}

QSize NumberField::sizeHint() const {
    return {fontMetrics().horizontalAdvance(QStringLiteral("0000000")) + 10, QLineEdit::sizeHint().height()};
}

void NumberField::focusInEvent(QFocusEvent* event) {
    QLineEdit::focusInEvent(event);
    // Queued, because the mouse press that gave focus would clear the selection.
    QMetaObject::invokeMethod(this, &QLineEdit::selectAll, Qt::QueuedConnection);
}

void NumberField::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason)
        commitInput();
}

/// Enter and Escape propagate to the window, which returns keyboard focus to the canvas.
void NumberField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        setText(displayedText_);
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        commitInput();
    QLineEdit::keyPressEvent(event);
}

void NumberField::commitInput() {
    if (isModified()) {
        setModified(false);
        if (const std::expected<double, QString> value = parameter_.parseValue(text(), units_, accessibleName()))
            Q_EMIT valueEntered(*value);
        else
            Q_EMIT inputRejected(value.error());
    }
    setText(displayedText_);
}

} // namespace carom
