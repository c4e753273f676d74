#include "models/store/changecache.h"

#include "models/domain/base/text.h"
#include "models/formats/secrets.h"
#include <QCborArray>
#include <QCborMap>
#include <QCborValue>

namespace runboard {

namespace {

Link changeKey(const QString &commit)
{
    return {{u"change-"_s + commit}, JobId()};
}

std::optional<int> lineNumberIn(const QCborValue &value)
{
    return value.toInteger() > 0 ? std::optional(int(value.toInteger())) : std::nullopt;
}

} // namespace

std::optional<ChangedCode> findChangedCode(const LogCache &cache, const QString &commit)
{
    const std::optional<QByteArray> bytes = cache.find(changeKey(commit));
    if (!bytes)
        return std::nullopt;

    const QCborArray parts = QCborValue::fromCbor(*bytes).toArray();
    ChangedCode code{.paths = parts.at(1).toString().split(u'\n', Qt::SkipEmptyParts)};
    if (parts.at(0).isMap())
        code.diff.emplace().isCut = parts.at(3).toBool();
    for (const auto file : parts.at(0).toMap()) {
        std::vector<DiffLine> &lines = code.diff->files.emplace_back(FileDiff{.newPath = file.first.toString()}).lines;
        for (const QCborValue line : file.second.toArray())
            lines.push_back({lineNumberIn(line[0]), lineNumberIn(line[1]), line[2].toString()});
    }
    for (const auto workflow : parts.at(2).toMap())
        code.workflows.insert(workflow.first.toString(), workflow.second.toString());
    return code;
}

void keepChangedCode(const LogCache &cache, const QString &commit, const ChangedCode &code)
{
    QCborMap files;
    for (const Diff diff = code.diff.value_or(Diff()); const FileDiff &file : diff.files) {
        QCborArray lines;
        for (const DiffLine &line : file.lines)
            lines.append(QCborArray{line.oldNumber.value_or(0), line.newNumber.value_or(0), withoutSecrets(line.text)});
        files.insert(file.newPath, lines);
    }
    QCborMap workflows;
    for (const auto [path, text] : code.workflows.asKeyValueRange())
        workflows.insert(path, withoutSecrets(text));
    cache.keep(changeKey(commit),
               QCborArray{code.diff ? QCborValue(files) : QCborValue(), code.paths.join(u'\n'), workflows,
                          code.diff && code.diff->isCut}
                   .toCborValue()
                   .toCbor());
}

} // namespace runboard
