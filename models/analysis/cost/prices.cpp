#include "models/analysis/cost/prices.h"

#include "models/domain/base/text.h"
#include "models/formats/json.h"

#include <QRegularExpression>

namespace runboard {

namespace {

struct PriceRow
{
    Time from;
    QRegularExpression label;
    double usd = 0;
};

const std::vector<PriceRow> &priceRows()
{
    static const std::vector<PriceRow> rows = [] {
        std::vector<PriceRow> all;
        for (const Json &row : Json::resource(u":/rules/prices.json"_s)["rows"].items())
            all.push_back({*parseIsoTime(row["from"].text() + u"T00:00:00Z"_s),
                           QRegularExpression(QRegularExpression::anchoredPattern(row["label"].text())),
                           *row["usd"].number()});
        return all;
    }();
    return rows;
}

} // namespace

int pricePeriodAt(Time time)
{
    return int(std::ranges::count_if(priceRows(), [time](const PriceRow &row) { return row.from <= time; }));
}

int pricePeriodOf(const Job &job, Time created)
{
    return job.isHosted ? pricePeriodAt(created) : 0;
}

Prices::Prices(const Project &project)
    : m_own(project.preferences.prices)

{
}

QString Prices::keyOf(const QString &labels)
{
    QStringList parts = labels.toLower().split(u',');
    for (QString &part : parts)
        part = part.trimmed();
    parts.sort();
    return parts.join(u", "_s);
}

std::optional<double> Prices::of(const QString &labels, int period) const
{
    if (const auto known = m_known.constFind({labels, period}); known != m_known.cend())
        return *known;
    const QString key = keyOf(labels);
    const auto row = std::ranges::find_if(priceRows(), [&](const PriceRow &each) {
        return pricePeriodAt(each.from) <= period && key.contains(each.label);
    });
    std::optional<double> &price = m_known[{labels, period}];
    if (m_own.contains(key))
        price = m_own.value(key);
    else if (row != priceRows().end())
        price = row->usd;
    return price;
}

} // namespace runboard
