#include "models/sync/codehost/issuefetcher.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/links.h"

namespace runboard {

namespace {

constexpr int mostMarkedIssuesAsked = 30;

Result<std::vector<TrackedIssue>> trackedIssuesOf(CodeHost &codeHost, const Project &project, const Call &call)
{
    Result<std::vector<TrackedIssue>> issues = codeHost.knownErrorIssues(call);
    if (!issues)
        return issues;
    std::erase_if(*issues, [](const TrackedIssue &issue) { return issue.block.isEmpty() && !issue.isByOutsider; });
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
    const bool hadIssues = store::record<TrackedIssues>(sync.database, sync.project).value_or(std::nullopt).has_value();
    const auto issues = pass.attempt(CodeHostMarks::issuesPart, Tr::tr("the known issues"), [&] {
        Result<std::vector<TrackedIssue>> found = trackedIssuesOf(pass.codeHost, sync.project, call);
        // Many tokens may not read issues, which is worth a note only in a project that has a use for them.
        if (!found && found.error().isFinal() && !hadIssues && sync.project.preferences.known.empty())
            found.error().kind = Error::Kind::NotFound;
        return found;
    });
    if (issues && (!issues->empty() || hadIssues))
        sync.checkSaved(store::saveRecords(sync.database, sync.project.id, std::vector{TrackedIssues{*issues}}));
}

} // namespace runboard
