#include "models/formats/coverage/legs.h"

#include "models/formats/coverage/paths.h"
#include "models/formats/coverage/reportedpath.h"

#include <QHash>

#include <set>

namespace runboard {
namespace {

/// In pairs, as adding each to the whole would go over the whole each time.
CoverageReport mergedInPairs(std::vector<CoverageReport> parts)
{
    for (size_t step = 1; step < parts.size(); step *= 2) {
        for (size_t at = 0; at + step < parts.size(); at += 2 * step)
            mergeInto(parts[at], std::move(parts[at + step]));
    }
    return std::move(parts.front());
}

/// Sorts the legs' files into modules. Two names are one module where their files show that they are the same code.
class LegModules
{
public:
    void add(CoverageReport leg)
    {
        std::map<QStringList, CoverageReport> parts;
        for (auto &[key, lines] : leg) {
            const auto [names, path] = ReportedPath::fromKey(key);
            parts[names].emplace(path, std::move(lines));
        }
        // What one leg keeps apart stays apart.
        std::set<size_t> taken;
        for (const auto &[names, part] : parts) {
            if (m_byNames.contains(names))
                taken.insert(m_byNames.at(names));
        }
        for (auto &[names, part] : parts) {
            if (!m_byNames.contains(names))
                m_byNames.emplace(names, chooseModule(names, part, taken));
            taken.insert(m_byNames.at(names));
            addPart(m_byNames.at(names), std::move(part));
        }
    }

    CoverageReport merge()
    {
        CoverageReport whole;
        for (Module &module : m_modules) {
            for (auto &[path, lines] : mergedInPairs(std::move(module.parts)))
                whole.emplace(ReportedPath{module.names, path}.key(), std::move(lines));
        }
        return whole;
    }

private:
    struct Module
    {
        QStringList names;
        std::vector<CoverageReport> parts;
        size_t mostFiles = 0;
    };

    struct Likeness
    {
        size_t files = 0;
        /// Of those files that also track the same lines.
        size_t sameFiles = 0;
        size_t sameLines = 0;
    };

    /// Enough of a path to know it again in another checkout.
    static QString endOf(const QString &path) { return path.section(u'/', -2); }

    static size_t shapeOf(const CoveredLines &lines)
    {
        size_t shape = 0;
        for (const CoveredLine &line : lines)
            shape = qHashMulti(shape, line.number);
        return shape;
    }

    static bool isSurelyNamed(const QStringList &names)
    {
        return !names.isEmpty() && !names.contains(ReportedPath::unsure);
    }

    size_t chooseModule(const QStringList &names, const CoverageReport &part, const std::set<size_t> &taken)
    {
        // Small files are alike by chance.
        constexpr size_t fewestSameLines = 20;
        std::map<size_t, Likeness> likeness;
        for (const auto &[path, lines] : part) {
            if (const auto module = m_byEnd.constFind(endOf(path)); module != m_byEnd.cend())
                ++likeness[*module].files;
            if (const auto module = m_byShape.constFind({endOf(path), shapeOf(lines)}); module != m_byShape.cend()) {
                ++likeness[*module].sameFiles;
                likeness[*module].sameLines += lines.size();
            }
        }
        for (const auto &[index, shared] : likeness) {
            const Module &module = m_modules[index];
            const bool isSameCode = isSurelyNamed(names) || isSurelyNamed(module.names)
                ? 2 * shared.sameFiles > std::max(part.size(), module.mostFiles) && shared.sameLines >= fewestSameLines
                : 2 * shared.files > std::min(part.size(), module.mostFiles) && shared.sameFiles > 0;
            if (isSameCode && !taken.contains(index))
                return index;
        }
        m_modules.push_back({names});
        return m_modules.size() - 1;
    }

    void addPart(size_t index, CoverageReport part)
    {
        for (const auto &[path, lines] : part) {
            m_byEnd.insert(endOf(path), index);
            m_byShape.insert({endOf(path), shapeOf(lines)}, index);
        }
        Module &module = m_modules[index];
        module.mostFiles = std::max(module.mostFiles, part.size());
        module.parts.push_back(std::move(part));
    }

    std::vector<Module> m_modules;
    std::map<QStringList, size_t> m_byNames;
    QHash<QString, size_t> m_byEnd;
    QHash<std::pair<QString, size_t>, size_t> m_byShape;
};

} // namespace

CoverageReport mergedLegs(std::vector<CoverageReport> legs)
{
    if (legs.size() == 1)
        return std::move(legs.front());
    LegModules modules;
    for (CoverageReport &leg : legs)
        modules.add(std::move(leg));
    return modules.merge();
}

} // namespace runboard
