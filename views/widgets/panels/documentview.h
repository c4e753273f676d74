#pragma once

#include "views/widgets/controls/layouts.h"
#include "views/widgets/panels/blockviews.h"

namespace runboard {

/// A document as a column of cards, one for each heading.
class DocumentView : public QWidget
{
    Q_OBJECT

public:
    DocumentView();

    /// Cards that keep their shape keep their widgets, and with them the focus and the selection.
    void setDocument(const Document &document);

signals:
    void placeRequested(const runboard::Place &place);
    void moreRequested();

private:
    struct Section
    {
        /// The kinds of its blocks.
        QList<size_t> shape;
        QWidget *card = nullptr;
        std::vector<BlockView *> views;
    };

    Section createSection(std::span<const Block> blocks);

    QBoxLayout *m_column = column({}, cardGap);
    std::vector<Section> m_sections;
};

} // namespace runboard
