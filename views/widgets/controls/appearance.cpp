#include "views/widgets/controls/appearance.h"

#include "views/drawing/theme.h"
#include "views/widgets/controls/flatstyle.h"
#include <QApplication>
#include <QFontDatabase>
#include <QStyleHints>
#include <QToolTip>

namespace runboard {

Appearance::Appearance(Scheme scheme)
    : m_platformIsDark(&Theme::of(QApplication::palette()) == &Theme::dark())
{
    QApplication::setStyle(new FlatStyle);
    // "Sans Serif" is what Qt says when the desktop has chosen no font.
    if (QApplication::font().family() == u"Sans Serif" && QFontDatabase::hasFamily(u"Inter"_s))
        QApplication::setFont(QFont(u"Inter"_s, 10));
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, [this](Qt::ColorScheme platform) {
        m_platformIsDark = platform == Qt::ColorScheme::Dark;
        setScheme(m_scheme);
    });
#endif
    setScheme(scheme);
}

void Appearance::setScheme(Scheme scheme)
{
    m_scheme = scheme;
    const bool dark = scheme == Scheme::System ? m_desktopIsDark.value_or(m_platformIsDark) : scheme == Scheme::Dark;
    const QPalette palette = (dark ? Theme::dark() : Theme::light()).palette();
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

void Appearance::setDesktopPreference(std::optional<bool> isDark)
{
    m_desktopIsDark = isDark;
    setScheme(m_scheme);
}

} // namespace runboard
