#include "models/sync/codehost/codecovfetcher.h"

#include "models/domain/base/text.h"
#include "models/store/workflowfiles.h"

namespace runboard {
namespace {

constexpr auto codecovInterval = 10min;
constexpr auto codecovPart = "coverage service";

QString codecovAdvice(const Error &error)
{
    const QString message = Tr::tr("Could not fetch coverage from Codecov: %1").arg(printable(error.message));
    return error.isFinal()
        ? Tr::tr("%1 A private project needs an API token: set CODECOV_API_TOKEN, or enter one under Coverage sources.")
              .arg(message)
        : message;
}

} // namespace

std::optional<codecov::Client> codecovClient(CodeHostPass &pass)
{
    QStringList texts;
    for (const WorkflowFiles &files :
         store::workflowFiles(pass.pass.database, pass.pass.project.id).value_or(std::vector<WorkflowFiles>()))
        texts += files.texts.values();
    const std::optional<codecov::Place> place = codecov::placeOf(pass.pass.project, pass.data, texts);
    if (!place)
        return std::nullopt;
    return codecov::Client(*place, pass.pass.connectionTo(place->server));
}

void syncCodecov(CodeHostPass &pass, const Call &call)
{
    CodeHostMarks &marks = pass.data.marks;
    if (pass.pass.isHalted() || (!pass.thorough && marks.codecovAskedAt > pass.pass.now - codecovInterval))
        return;
    marks.codecovAskedAt = pass.pass.now;
    marks.refusals.erase(codecovPart);
    const std::optional<codecov::Client> client = codecovClient(pass);
    if (!client)
        return;
    const auto commits = client->commits(pass.pass.project.defaultBranch, call);
    const auto diffs = commits.and_then([&](const auto &) { return client->pulls(call); });
    if (commits)
        pass.save(*commits);
    if (!diffs) {
        if (diffs.error().kind != Error::Kind::Cancelled)
            marks.refusals[codecovPart].message = codecovAdvice(diffs.error());
        return;
    }
    std::vector<PullRequest> pulls;
    for (const auto &[number, diff] : *diffs) {
        if (const auto known = pass.data.pulls.find(number); known != pass.data.pulls.end())
            pulls.emplace_back(known->second).codecov = diff;
    }
    pass.save(pulls);
}

} // namespace runboard
