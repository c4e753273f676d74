#pragma once

#include <QObject>
#include <optional>

namespace runboard {

/// Gives the application its style, font and palette.
class Appearance : public QObject
{
public:
    enum class Scheme { System, Light, Dark };

    explicit Appearance(Scheme scheme);

    void setScheme(Scheme scheme);
    /// Absent where the desktop states none.
    void setDesktopPreference(std::optional<bool> isDark);

private:
    /// What Qt makes of the platform, for a desktop that states no preference.
    bool m_platformIsDark;
    std::optional<bool> m_desktopIsDark;
    Scheme m_scheme = Scheme::System;
};

} // namespace runboard
