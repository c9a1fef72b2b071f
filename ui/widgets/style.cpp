#include "ui/widgets/style.h"

#include <QApplication>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace carom {
namespace {

constexpr double cornerRadius = 5;

void drawRoundedRect(QPainter* painter, const QRectF& rect, const QColor& fillColor, const QColor& borderColor,
                     double radius = cornerRadius) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(borderColor);
    painter->setBrush(fillColor);
    painter->drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter->restore();
}

/// The palette colors and state flags of one control.
struct ControlColors {
    explicit ControlColors(const QStyleOption* option)
        : state(option->state), baseColor(option->palette.color(QPalette::Base)),
          borderColor(option->palette.color(QPalette::Mid)), accentColor(option->palette.color(QPalette::Link)),
          textColor(option->palette.color(QPalette::Text)) {}

    bool hasState(QStyle::StateFlag flag) const { return state.testFlag(flag); }
    bool isFocused() const { return hasState(QStyle::State_HasFocus) && hasState(QStyle::State_KeyboardFocusChange); }
    double getTintFraction() const {
        return hasState(QStyle::State_Sunken) ? 0.16 : hasState(QStyle::State_MouseOver) ? 0.08 : 0;
    }

    QStyle::State state;
    QColor baseColor, borderColor, accentColor, textColor;
};

class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("fusion") {}

    using QProxyStyle::polish;

    void polish(QWidget* widget) override {
        QProxyStyle::polish(widget);
        const QString role = widget->property("role").toString();
        if (role == u"heading" || widget->property("primary").toBool()) {
            QFont boldFont;
            boldFont.setWeight(QFont::DemiBold);
            widget->setFont(boldFont);
        } else if (role == u"secondary") {
            widget->setForegroundRole(QPalette::PlaceholderText);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* returnData) const override {
        switch (hint) {
        case SH_Slider_AbsoluteSetButtons: return Qt::LeftButton;
        case SH_Table_GridLineColor: return option ? static_cast<int>(option->palette.color(QPalette::Mid).rgba()) : -1;
        case SH_ComboBox_Popup:
        case SH_ComboBox_AllowWheelScrolling:
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_Widget_Animation_Duration: return 0;
        default: return QProxyStyle::styleHint(hint, option, widget, returnData);
        }
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        switch (metric) {
        case PM_SliderLength:
        case PM_SliderThickness:
        case PM_IndicatorWidth:
        case PM_IndicatorHeight: return scaleToFont(17);
        case PM_ButtonIconSize: return scaleToFont(20);
        case PM_ScrollBarExtent: return 11;
        case PM_MenuPanelWidth:
        case PM_SplitterWidth: return 1;
        default: return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override {
        const QSize baseSize = QProxyStyle::sizeFromContents(type, option, size, widget);
        if (type == CT_TabBarTab && isSideTab(option))
            return {std::max(size.height(), scaleToFont(76)), scaleToFont(28)};
        if (type == CT_ToolButton)
            return baseSize + QSize(scaleToFont(5), scaleToFont(6));
        if (type == CT_PushButton || type == CT_ComboBox || type == CT_TabBarTab)
            return baseSize + QSize(scaleToFont(8), scaleToFont(3));
        return type == CT_ItemViewItem ? baseSize + QSize(0, scaleToFont(6)) : baseSize;
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const ControlColors colors(option);
        const bool isAccented = colors.hasState(State_On) ||
                                (widget && widget->property("primary").toBool() && colors.hasState(State_Enabled));
        const QColor fillColor =
            mixColors(isAccented ? mixColors(colors.baseColor, colors.accentColor, 0.16) : colors.baseColor,
                      colors.textColor, colors.getTintFraction());
        switch (element) {
        case PE_PanelButtonCommand:
            return drawRoundedRect(painter, option->rect, fillColor,
                                   isAccented || colors.isFocused() ? colors.accentColor : colors.borderColor);
        case PE_PanelButtonTool: return drawRoundedRect(painter, option->rect, fillColor, fillColor);
        case PE_FrameLineEdit:
            return drawRoundedRect(painter, option->rect, Qt::transparent,
                                   colors.hasState(State_HasFocus) ? colors.accentColor : colors.borderColor, 4);
        case PE_IndicatorCheckBox: return drawCheckBox(painter, option->rect, colors);
        case PE_PanelMenu:
            return drawRoundedRect(painter, option->rect, colors.baseColor,
                                   mixColors(colors.borderColor, colors.textColor, 0.2), 0);
        case PE_FrameMenu:
        case PE_FrameTabWidget: return;
        case PE_FrameTabBarBase:
            if (option->rect.height() > option->rect.width())
                return;
            return painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0), colors.borderColor);
        default: QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const ControlColors colors(option);
        // Without this, a button with its icon on the right draws its text at the left edge.
        if (element == CE_ToolButtonLabel)
            painter->setLayoutDirection(option->direction);
        if (element == CE_Splitter)
            painter->fillRect(option->rect, colors.borderColor);
        else if (element == CE_TabBarTab && isSideTab(option))
            drawSideTab(painter, *qstyleoption_cast<const QStyleOptionTab*>(option), colors);
        else if (element != CE_TabBarTabShape)
            QProxyStyle::drawControl(element, option, painter, widget);
        else if (colors.hasState(State_Selected))
            painter->fillRect(option->rect.adjusted(6, option->rect.height() - 3, -6, 0), colors.accentColor);
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        const ControlColors colors(option);
        if (control == CC_Slider) {
            drawSlider(painter, option->rect, subControlRect(control, option, SC_SliderHandle, widget), colors);
        } else if (const auto* spinBox = qstyleoption_cast<const QStyleOptionSpinBox*>(option);
                   spinBox && spinBox->buttonSymbols == QAbstractSpinBox::NoButtons) {
            drawPrimitive(PE_FrameLineEdit, option, painter, widget);
        } else if (control == CC_ScrollBar) {
            painter->fillRect(option->rect, colors.baseColor);
            const QColor thumbColor = mixColors(colors.borderColor, colors.textColor, 0.1 + colors.getTintFraction());
            drawRoundedRect(painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                            thumbColor, thumbColor, 3);
        } else {
            QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

private:
    static bool isSideTab(const QStyleOption* option) {
        const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
        return tab && tab->shape == QTabBar::RoundedWest;
    }

    /// Unlike Qt's own, a tab at the side has upright text.
    static void drawSideTab(QPainter* painter, const QStyleOptionTab& tab, const ControlColors& colors) {
        const bool isSelected = colors.hasState(State_Selected);
        const QColor fillColor = mixColors(colors.baseColor, isSelected ? colors.accentColor : colors.textColor,
                                           isSelected ? 0.16 : colors.getTintFraction());
        drawRoundedRect(painter, tab.rect.adjusted(2, 2, -2, 0), fillColor,
                        isSelected && colors.isFocused() ? colors.accentColor : fillColor);
        if (isSelected)
            painter->fillRect(QRect(tab.rect.left() + 2, tab.rect.top() + 6, 3, tab.rect.height() - 10),
                              colors.accentColor);
        painter->setPen(colors.textColor);
        painter->drawText(tab.rect.adjusted(scaleToFont(12), 2, 0, 0), Qt::AlignVCenter, tab.text);
    }

    static void drawCheckBox(QPainter* painter, const QRectF& rect, const ControlColors& colors) {
        const bool isMixed = colors.hasState(State_NoChange);
        const bool isChecked = colors.hasState(State_On) || isMixed;
        drawRoundedRect(painter, rect, isChecked ? colors.accentColor : colors.baseColor,
                        isChecked ? colors.accentColor : mixColors(colors.borderColor, colors.textColor, 0.3), 4);
        const auto mapToRect = [&rect](double x, double y) { return rect.topLeft() + QPointF(x, y) * rect.width(); };
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen({colors.baseColor, rect.width() / 8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin});
        if (isMixed)
            painter->drawLine(mapToRect(0.28, 0.5), mapToRect(0.72, 0.5));
        else
            painter->drawPolyline(QPolygonF({mapToRect(0.27, 0.52), mapToRect(0.44, 0.69), mapToRect(0.74, 0.33)}));
        painter->restore();
    }

    static void drawSlider(QPainter* painter, const QRectF& rect, const QRectF& handleRect,
                           const ControlColors& colors) {
        QRectF grooveRect(rect.left() + 2, handleRect.center().y() - 2, rect.width() - 4, 4);
        drawRoundedRect(painter, grooveRect, colors.borderColor, colors.borderColor, 2);
        grooveRect.setRight(handleRect.center().x());
        drawRoundedRect(painter, grooveRect, colors.accentColor, colors.accentColor, 2);
        drawRoundedRect(painter, handleRect, colors.accentColor,
                        colors.isFocused() ? colors.textColor : colors.baseColor, handleRect.width() / 2);
    }
};

QPalette makePalette(const Theme& theme) {
    QPalette palette(theme.panelColor, theme.panelColor);
    for (const auto role : {QPalette::Window, QPalette::Base, QPalette::Button, QPalette::ToolTipBase})
        palette.setColor(role, theme.panelColor);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.textColor);
        palette.setColor(QPalette::Disabled, role, mixColors(theme.panelColor, theme.textColor, 0.4));
    }
    palette.setColor(QPalette::AlternateBase, theme.backgroundColor);
    palette.setColor(QPalette::Mid, theme.borderColor);
    palette.setColor(QPalette::PlaceholderText, theme.secondaryTextColor);
    palette.setColor(QPalette::Link, theme.accentColor);
    palette.setColor(QPalette::Highlight, theme.accentColor);
    palette.setColor(QPalette::HighlightedText, Theme::computeContrastColor(theme.accentColor));
    return palette;
}

} // namespace

int scaleToFont(double pixels) {
    return qRound(pixels * QApplication::font().pixelSize() / 13);
}

void applyTheme(const Theme& theme) {
    // Setting a new style also makes every widget recompute its size hint.
    QApplication::setFont(theme.makeFont());
    QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(makePalette(theme));
    QApplication::setFont(theme.makeFont());
    QToolTip::setPalette(makePalette(theme));
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", QString(role));
    return label;
}

QComboBox* addLabeledComboBox(QHBoxLayout* rowLayout, const QString& label) {
    QLabel* labelWidget = makeLabel(label);
    labelWidget->setMinimumWidth(std::max(scaleToFont(66), labelWidget->sizeHint().width()));
    auto* comboBox = new QComboBox;
    comboBox->setAccessibleName(label);
    comboBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    comboBox->setMaxVisibleItems(20);
    rowLayout->addWidget(labelWidget);
    rowLayout->addWidget(comboBox, 1);
    return comboBox;
}

} // namespace carom
