#include "models/providers/github/githubfiles.h"

#include "models/formats/workflowfile.h"
#include "models/net/call.h"
#include "models/net/hostgate.h"

namespace runboard::github {
namespace {

constexpr size_t filesInAQuery = 40;

Result<std::vector<Result<QString>>> filesByGraphQl(const GitHubApi &api, std::span<const FileAtCommit> files,
                                                    const Call &call)
{
    QString fields;
    QueryItems variables;
    for (const FileAtCommit &file : files) {
        fields += u"f%1: object(expression: $f%1) { ... on Blob { text } } "_s.arg(variables.size());
        variables.append({u"f%1"_s.arg(variables.size()), file.commit + u':' + file.path});
    }
    return api.queryRepository(fields, variables, call).map([&](const Json &repository) {
        std::vector<Result<QString>> texts;
        texts.reserve(files.size());
        for (const auto &[name, place] : variables)
            texts.emplace_back(repository[name.toStdString()]["text"].text());
        return texts;
    });
}

Result<QString> fileByRest(const GitHubApi &api, const FileAtCommit &file, const Call &call)
{
    if (!file.path.endsWith(u".yml") && !file.path.endsWith(u".yaml"))
        return QString();
    return fetchFileBytes(api, file, call).map([](const QByteArray &bytes) { return QString::fromUtf8(bytes); });
}

} // namespace

Result<QByteArray> fetchFileBytes(const GitHubApi &api, const FileAtCommit &file, const Call &call)
{
    ApiRequest request = api.get(u"/contents/"_s + file.path, {{u"ref"_s, file.commit}});
    request.http.maxReplyBytes = 2 * maxWorkflowFileBytes;
    return api.fetch(request, call, [](const Json &body) -> Result<QByteArray> {
        return QByteArray::fromBase64(body["content"].text().toLatin1());
    });
}

std::vector<Result<QString>> fetchFiles(const GitHubApi &api, const QString & /*repository*/,
                                        std::span<const FileAtCommit> files, const Call &call)
{
    std::vector<Result<QString>> texts;
    for (size_t first = 0; first < files.size(); first += filesInAQuery) {
        const std::span some = files.subspan(first, std::min(filesInAQuery, files.size() - first));
        auto batch = api.client().hasToken() ? filesByGraphQl(api, some, call) : failure(Error::Kind::Unauthorized);
        if (!batch)
            batch = inParallel(some, [&](const FileAtCommit &file) { return fileByRest(api, file, call); });
        std::ranges::move(*batch, std::back_inserter(texts));
    }
    return texts;
}

} // namespace runboard::github
