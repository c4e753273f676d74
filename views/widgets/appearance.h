#pragma once

#include <optional>

namespace runboard {

/// Gives the application its style, font and palette.
class Appearance
{

public:
    enum class Scheme { System, Light, Dark };

    explicit Appearance(Scheme scheme);

    void setScheme(Scheme scheme);

    /// Absent where the desktop states none.
    void setDesktopPreference(std::optional<bool> isDark);

private:
    /// What the platform's own palette was, for a desktop that states no preference.
    bool m_platformIsDark;
    bool m_desktopIsDark = m_platformIsDark;
    Scheme m_scheme = Scheme::System;
};

} // namespace runboard
