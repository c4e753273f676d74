#include "models/sync/codehost/issuefetcher.h"

#include "models/domain/links.h"
#include "models/domain/text.h"

namespace runboard {

namespace {

constexpr int mostMarkedIssuesAsked = 30;

Result<std::vector<TrackedIssue>> trackedIssuesOf(CodeHost &codeHost, const Project &project, const Call &call)
{
    Result<std::vector<TrackedIssue>> issues = codeHost.knownErrorIssues(call);
    // Many tokens may not read issues, and most projects have no use for them, so a refusal is not worth a note.
    if (!issues)
        return issues.error().isFinal() ? failure(Error::Kind::NotFound) : issues;
    std::erase_if(*issues, [](const TrackedIssue &issue) { return issue.block.isEmpty(); });
    for (int asked = 0; const KnownIssue &mark : project.preferences.known) {
        const std::optional<qint64> number = issueNumberOf(project, mark.issue);
        if (!number || std::ranges::count(*issues, *number, &TrackedIssue::number) > 0
            || ++asked > mostMarkedIssuesAsked)
            continue;
        if (const Result<TrackedIssue> issue = codeHost.issue(*number, call))
            issues->push_back(*issue);
        else if (!issue.error().isFinal())
            return failure(issue.error());
    }
    return issues;
}

} // namespace

void syncTrackedIssues(CodeHostPass &pass, const Call &call)
{
    SyncPass &sync = pass.pass;
    const auto issues = pass.attempt("issues", Tr::tr("the known issues"),
                                     [&] { return trackedIssuesOf(pass.codeHost, sync.project, call); });
    if (issues
        && (!issues->empty() || store::record<TrackedIssues>(sync.database, sync.project).value_or(std::nullopt)))
        sync.checkSaved(store::saveRecords(sync.database, sync.project.id, std::vector{TrackedIssues{*issues}}));
}

} // namespace runboard
