#pragma once

#include "models/topics/output/document.h"

namespace runboard {

/// GitHub takes 65,536 characters in a comment; this many bytes leave room for a sentence of one's own.
inline constexpr qsizetype mostMarkdownBytes = 64'000;

/// Without charts. Tables are shortened until it fits, and say so.
QByteArray markdownReport(const Document &document);

} // namespace runboard
