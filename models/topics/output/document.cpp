#include "models/topics/output/document.h"

namespace runboard {

void Document::say(const Summary &words, Tone tone, const QList<Anchor> &links)
{
    if (!words.headline.isEmpty() || !words.detail.isEmpty())
        blocks.emplace_back(block::Paragraph{words, tone, links});
}

void Document::addTable(const QString &heading, Table table, size_t most)
{
    if (table.rows.empty())
        return;
    if (!heading.isEmpty())
        addHeading(heading);
    table.limitTo(most);
    blocks.emplace_back(std::move(table));
}

QString Chapter::text() const
{
    QStringList titles;
    std::ranges::transform(sections, std::back_inserter(titles), &Entry::title);
    return Tr::tr("%1: %2").arg(heading.title, titles.join(u", "));
}

std::vector<Chapter> chaptersOf(const Document &document)
{
    const std::vector<Block> &blocks = document.blocks;
    std::vector<Chapter> chapters;
    const auto contents =
        std::ranges::find_if(blocks, [](const Block &each) { return std::holds_alternative<block::Contents>(each); });
    for (auto place = size_t(contents - blocks.begin()); place < blocks.size(); ++place) {
        const auto *heading = std::get_if<block::Heading>(&blocks[place]);
        // A project's heading goes on with its state.
        if (heading && heading->level == 1)
            chapters.push_back({{place, heading->text.section(u" ("_s, 0, 0)}});
        else if (heading && heading->level == 2 && !chapters.empty())
            chapters.back().sections.push_back({place, heading->text});
    }
    return chapters;
}

} // namespace runboard
