#include "views/widgets/panels/documentview.h"

#include "views/widgets/controls/card.h"
#include <utility>

namespace runboard {

namespace {

/// Charts are cards themselves.
bool standsAlone(const Block &block)
{
    return std::holds_alternative<block::Charts>(block);
}

std::span<const Block> firstSectionOf(std::span<const Block> blocks)
{
    size_t size = 1;
    while (size < blocks.size() && !standsAlone(blocks.front()) && !standsAlone(blocks[size])
           && !std::holds_alternative<block::Heading>(blocks[size]))
        ++size;
    return blocks.first(size);
}

QList<size_t> shapeOf(std::span<const Block> blocks)
{
    QList<size_t> shape;
    for (const Block &each : blocks) {
        const auto *heatmap = std::get_if<block::Heatmap>(&each);
        shape.append(heatmap && heatmap->isHistory ? std::variant_size_v<Block> : each.index());
    }
    return shape;
}

} // namespace

DocumentView::DocumentView()
{
    setLayout(m_column);
}

void DocumentView::setDocument(const Document &document)
{
    std::vector<Section> unused = std::exchange(m_sections, {});
    for (std::span<const Block> rest = document.blocks; !rest.empty();) {
        const std::span<const Block> blocks = firstSectionOf(rest);
        rest = rest.subspan(blocks.size());
        const auto kept = std::ranges::find(unused, shapeOf(blocks), &Section::shape);
        const Section section = kept == unused.end() ? createSection(blocks) : *kept;
        if (kept != unused.end())
            unused.erase(kept);
        if (const auto place = int(m_sections.size()); m_column->indexOf(section.card) != place) {
            m_column->removeWidget(section.card);
            m_column->insertWidget(place, section.card);
        }
        for (size_t place = 0; place < blocks.size(); ++place)
            section.views[place]->setBlock(blocks[place]);
        section.card->show();
        m_sections.push_back(section);
    }
    // Later, as a click in one of them may have led here.
    for (const Section &section : unused) {
        m_column->removeWidget(section.card);
        section.card->hide();
        section.card->deleteLater();
    }
}

DocumentView::Section DocumentView::createSection(std::span<const Block> blocks)
{
    Section section{shapeOf(blocks)};
    QBoxLayout *content = column({}, 6);
    for (const Block &block : blocks) {
        BlockView *view = section.views.emplace_back(BlockView::create(block));
        content->addWidget(view);
        connect(view, &BlockView::placeRequested, this, &DocumentView::placeRequested);
        connect(view, &BlockView::moreRequested, this, &DocumentView::moreRequested);
    }
    section.card = standsAlone(blocks.front()) ? boxed(content) : new Card(content);
    return section;
}

} // namespace runboard
