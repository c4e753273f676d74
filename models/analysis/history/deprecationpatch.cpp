#include "models/analysis/history/deprecationpatch.h"

#include "models/domain/text.h"
#include "models/formats/diffwriter.h"
#include "models/formats/yamlscalars.h"

#include <QRegularExpression>
#include <QSet>
#include <ranges>
#include <set>

namespace runboard {

namespace {

using LeftoverReason = DeprecationPatch::Reason;

/// "github/codeql-action/init@v3" is the repository, the action in it, and the version.
struct ActionName
{
    QString repository;
    QString action;
    QString version;

    explicit ActionName(const QString &uses)
        : repository(uses.section(u'@', 0, 0).section(u'/', 0, 1).toLower())
        , action(uses.section(u'@', 0, 0))
        , version(uses.section(u'@', 1))
    {
    }
};

bool isUsesValue(const QStringList &path)
{
    return path.size() >= 3 && path.last() == u"uses"
        && (path.size() == 3 ? path.first() == u"jobs" : path[path.size() - 3] == u"steps");
}

class FilePatcher
{
public:
    FilePatcher(QString path, std::vector<YamlScalar> scalars, DeprecationPatch &patch)
        : m_path(std::move(path))
        , m_scalars(std::move(scalars))
        , m_patch(patch)
    {
    }

    /// Returns whether the file has it.
    bool mend(const Deprecation &item)
    {
        const size_t before = m_changes.size() + m_patch.leftovers.size();
        if (isRetiringLabel(item.key))
            mendLabel(item);
        else if (item.key.contains(u'/'))
            mendAction(item);
        return std::exchange(m_isShared, false) || m_changes.size() + m_patch.leftovers.size() > before;
    }

    void finish(const QByteArray &file)
    {
        QByteArray mended = file;
        for (const auto &[scalar, replacement] : std::views::reverse(m_changes))
            mended.replace(*scalar->offset, scalar->value.toUtf8().size(), replacement.toUtf8());
        m_patch.diff += diffOfChangedLines(m_path, file, mended);
        m_patch.values += int(m_changes.size());
        m_patch.files += int(!m_changes.empty());
    }

private:
    void settle(const YamlScalar &scalar, const DeprecationFacts &facts, std::optional<LeftoverReason> obstacle)
    {
        if (!m_settled.insert(&scalar).second)
            m_isShared = true;
        else if (obstacle || !scalar.offset)
            m_patch.leftovers.push_back({scalar.value, facts, obstacle.value_or(LeftoverReason::NotAValue),
                                         m_path + u':' + QString::number(scalar.line)});
        else
            m_changes.emplace(&scalar, facts.replacement);
    }

    /// The actions of one repository move together, as CodeQL's must.
    void mendAction(const Deprecation &item)
    {
        static const QRegularExpression hash(u"^[0-9a-f]{7,40}$"_s);
        static const QRegularExpression release(uR"(^v(\d+)(\.|$))"_s);
        const ActionName deprecated(item.key);
        for (const YamlScalar &scalar : m_scalars) {
            const ActionName used(isUsesValue(scalar.path) ? scalar.value : QString());
            if (used.repository != deprecated.repository
                || (!deprecated.version.isEmpty() && used.version != deprecated.version))
                continue;
            const DeprecationFacts facts =
                deprecationFacts(scalar.value, item.example ? item.example->runtime : QString());
            const QRegularExpressionMatch major = release.match(used.version);
            settle(scalar, facts,
                   used.version.contains(hash)       ? LeftoverReason::PinnedByHash
                       : facts.replacement.isEmpty() ? LeftoverReason::NoReplacement
                       : !major.hasMatch()           ? LeftoverReason::FollowsABranch
                       : hasOtherInputsAfter(used.repository, major.captured(1).toInt())
                       ? LeftoverReason::OtherInputs
                       : std::optional<LeftoverReason>());
        }
    }

    void mendLabel(const Deprecation &item)
    {
        std::map<QString, QStringList> runsOn;
        for (const YamlScalar &scalar : m_scalars) {
            if (scalar.path.value(0) == u"jobs" && scalar.path.value(2) == u"runs-on")
                runsOn[scalar.path[1]].append(scalar.value);
        }
        // With other labels it is one of the owner's own machines.
        const auto choosesRunner = [&](const YamlScalar &scalar) {
            const QStringList &labels = runsOn[scalar.path.value(1)];
            if (labels.size() != 1 || scalar.path.value(2) == u"runs-on")
                return labels.size() == 1;
            const auto key =
                std::ranges::find_if(scalar.path.rbegin(), scalar.path.rend(), std::not_fn(&QString::isEmpty));
            return scalar.path.value(3) == u"matrix" && labels.first().contains(u"matrix")
                && labels.first().contains(*key);
        };
        std::vector<const YamlScalar *> uses;
        for (const YamlScalar &scalar : m_scalars) {
            if (scalar.value.compare(item.key, Qt::CaseInsensitive) == 0 && choosesRunner(scalar))
                uses.push_back(&scalar);
        }
        std::map<QString, std::optional<LeftoverReason>> obstacles;
        for (const YamlScalar *use : uses) {
            if (const auto [obstacle, isNew] = obstacles.try_emplace(use->path[1]); isNew)
                obstacle->second = obstacleToLabel(item, use->path[1], uses);
            settle(*use, item.facts, obstacles[use->path[1]]);
        }
    }

    /// All of a job's uses change, or none.
    std::optional<LeftoverReason> obstacleToLabel(const Deprecation &item, const QString &job,
                                                  const std::vector<const YamlScalar *> &uses) const
    {
        const QString &replacement = item.facts.replacement;
        if (replacement.isEmpty() || !item.facts.note.isEmpty())
            return replacement.isEmpty() ? LeftoverReason::NoReplacement : LeftoverReason::OtherMachine;
        QSet<int> lists;
        for (const YamlScalar *use : uses) {
            if (use->path[1] == job && use->path[2] != u"runs-on")
                lists.insert(use->list);
        }
        static const QRegularExpression literal(u"'([^']+)'"_s);
        for (const YamlScalar &other : lists.isEmpty() ? std::span<const YamlScalar>() : m_scalars) {
            if (std::ranges::binary_search(uses, &other))
                continue;
            if (other.list > 0 && lists.contains(other.list)
                && (other.value == replacement || deprecationFacts(other.value, {}).replacement == replacement))
                return LeftoverReason::AlreadyListed;
            bool isNamed = other.value.contains(item.key, Qt::CaseInsensitive) && !isRetiringLabel(other.value);
            for (const QRegularExpressionMatch &quoted : literal.globalMatch(
                     other.path.value(1) == job && other.value.contains(u"matrix") ? other.value : QString()))
                isNamed = isNamed || item.key.contains(quoted.captured(1)) != replacement.contains(quoted.captured(1));
            if (isNamed || (other.path.value(1) == job && other.value.compare(item.key, Qt::CaseInsensitive) == 0))
                return LeftoverReason::NamedElsewhere;
        }
        return std::nullopt;
    }

    QString m_path;
    std::vector<YamlScalar> m_scalars;
    DeprecationPatch &m_patch;
    /// In the file's order.
    std::map<const YamlScalar *, QString> m_changes;
    std::set<const YamlScalar *> m_settled;
    /// The item at hand has a value that another item has settled.
    bool m_isShared = false;
};

} // namespace

DeprecationPatch DeprecationPatch::of(std::span<const Deprecation> items, const QMap<QString, QByteArray> &files)
{
    DeprecationPatch patch;
    std::set<const Deprecation *> found;
    for (const auto [path, file] : files.asKeyValueRange()) {
        Result<std::vector<YamlScalar>> scalars = scalarsOfYaml(file);
        if (!scalars) {
            patch.unreadable.emplace_back(path, scalars.error().message);
            continue;
        }
        FilePatcher patcher(path, std::move(*scalars), patch);
        for (const Deprecation &item : items) {
            if (item.open && patcher.mend(item))
                found.insert(&item);
        }
        patcher.finish(file);
    }
    for (const Deprecation &item : items) {
        const bool isAValue = isRetiringLabel(item.key) || (item.isOfTheService() && item.key.contains(u'/'));
        if (item.open && !found.contains(&item))
            patch.leftovers.push_back({item.subject, item.facts, isAValue ? Reason::NotInTheFiles : Reason::NotAValue,
                                       isAValue ? QString() : item.location()});
    }
    return patch;
}

} // namespace runboard
