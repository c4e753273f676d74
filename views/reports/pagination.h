#pragma once

#include <QTextDocument>
#include <vector>

namespace runboard {

/// One page of a text that was laid out as a single endless one.
struct PageSlice
{
    double top = 0;
    double bottom = 0;
    /// Where it goes on with a table, the top and the bottom of that table's header, which is drawn again above it.
    double headerTop = 0;
    double headerBottom = 0;
};

/// Cuts only between paragraphs and between the rows of a list, and never after a heading or a list's header. A heatmap
/// or a row of charts is cut between its rows only if it is taller than a page.
std::vector<PageSlice> paginate(QTextDocument &text, double pageHeight);

} // namespace runboard
