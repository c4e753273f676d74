#include "models/providers/github/githubfiles.h"

#include "models/formats/workflowfile.h"
#include "models/net/parallel.h"

#include <nlohmann/json.hpp>

namespace runboard::github {
namespace {

constexpr size_t filesInAQuery = 40;

Result<std::vector<Result<QString>>> filesByGraphQl(const GitHubApi &api, const QString &repository,
                                                    std::span<const FileAtCommit> files, const Call &call)
{
    QString parameters = u"$owner: String!, $name: String!"_s;
    QString fields;
    nlohmann::json variables{{"owner", repository.section(u'/', 0, 0).toStdString()},
                             {"name", repository.section(u'/', 1).toStdString()}};
    for (int index = 0; const FileAtCommit &file : files) {
        parameters += u", $f%1: String!"_s.arg(index);
        fields += u"f%1: object(expression: $f%1) { ... on Blob { text } } "_s.arg(index);
        variables["f" + std::to_string(index++)] = (file.commit + u':' + file.path).toStdString();
    }
    const QString query = u"query Files(%1) { repository(owner: $owner, name: $name) { %2} }"_s.arg(parameters, fields);
    ApiRequest request = api.graphQl(
        QByteArray::fromStdString(nlohmann::json{{"query", query.toStdString()}, {"variables", variables}}.dump()));
    request.tries = 2;
    return api.fetch(request, call, [&](const Json &reply) -> Result<std::vector<Result<QString>>> {
        if (!reply["data"]["repository"].isObject() || reply["errors"].isArray())
            return failure(Error::Kind::Forbidden);
        std::vector<Result<QString>> texts;
        texts.reserve(files.size());
        for (size_t index = 0; index < files.size(); ++index)
            texts.emplace_back(reply["data"]["repository"]["f" + std::to_string(index)]["text"].text());
        return texts;
    });
}

Result<QString> fileByRest(const GitHubApi &api, const FileAtCommit &file, const Call &call)
{
    if (!file.path.endsWith(u".yml") && !file.path.endsWith(u".yaml"))
        return QString();
    ApiRequest request = api.get(u"/contents/"_s + file.path, {{u"ref"_s, file.commit}});
    request.http.maxReplyBytes = 2 * maxWorkflowFileBytes;
    return api.fetch(request, call, [](const Json &body) -> Result<QString> {
        return QString::fromUtf8(QByteArray::fromBase64(body["content"].text().toLatin1()));
    });
}

} // namespace

std::vector<Result<QString>> fetchFiles(const GitHubApi &api, const QString &repository,
                                        std::span<const FileAtCommit> files, const Call &call)
{
    std::vector<Result<QString>> texts;
    for (size_t first = 0; first < files.size(); first += filesInAQuery) {
        const std::span some = files.subspan(first, std::min(filesInAQuery, files.size() - first));
        auto batch =
            api.client().hasToken() ? filesByGraphQl(api, repository, some, call) : failure(Error::Kind::Unauthorized);
        if (!batch)
            batch = inParallel(some, [&](const FileAtCommit &file) { return fileByRest(api, file, call); });
        std::ranges::move(*batch, std::back_inserter(texts));
    }
    return texts;
}

} // namespace runboard::github
