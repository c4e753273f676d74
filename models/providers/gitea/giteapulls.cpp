#include "models/providers/gitea/giteapulls.h"

#include "models/providers/github/githubparsers.h"
#include <QRegularExpression>

namespace runboard::gitea {

using namespace Qt::StringLiterals;

namespace {

bool isOfAJob(const Json &status)
{
    return !status["creator"].isObject() && status["target_url"].text().contains(u"/actions/runs/");
}

/// A job's status is called "workflow / job (event)".
QString checkNameOf(const Json &status)
{
    const QString context = status["context"].text();
    return isOfAJob(status) ? context.section(u" / "_s, 1).section(u" ("_s, 0, -2) : context;
}

/// In Gitea's patterns a star matches slashes too, and braces hold alternatives.
QRegularExpression contextPattern(const QString &glob)
{
    QString pattern;
    for (int depth = 0; const QChar character : glob) {
        if (character == u'*' || character == u'?') {
            pattern += character == u'*' ? u".*"_s : u"."_s;
        } else if (character == u'{' || (character == u'}' && depth > 0)) {
            depth += character == u'{' ? 1 : -1;
            pattern += character == u'{' ? u'(' : u')';
        } else {
            pattern += character == u',' && depth > 0 ? u"|"_s : QRegularExpression::escape(character);
        }
    }
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern));
}

} // namespace

std::optional<PullRequest> parsePullRequest(const Json &body)
{
    const std::optional<Time> created = body["created_at"].time();
    const Json head = body["head"];
    if (!body["number"].integer() || !created || head["sha"].text().isEmpty())
        return std::nullopt;
    const bool isFork = head["repo_id"].integer() != body["base"]["repo_id"].integer();
    const QString fork = head["repo"].isObject() ? head["repo"]["full_name"].text() : u"ghost/deleted"_s;
    PullRequest pull{.number = *body["number"].integer(),
                     .title = body["title"].text(),
                     .author = body["user"]["login"].text(),
                     .url = body["html_url"].text(),
                     .draft = body["draft"].isTrue(),
                     // Its ref becomes "refs/pull/1/head" once the branch is deleted.
                     .branch = head["label"].text(),
                     .fork = isFork ? fork : QString(),
                     .head = head["sha"].text(),
                     .baseBranch = body["base"]["ref"].text(),
                     .baseCommit = body["merge_base"].text(),
                     .created = *created,
                     .updated = body["updated_at"].time().value_or(*created),
                     .closed = body["closed_at"].time()};
    for (const Json &label : body["labels"].items())
        pull.labels.append(label["name"].text());
    if (body["merged"].isTrue()) {
        pull.state = PullRequest::State::Merged;
        pull.mergeCommit = body["merge_commit_sha"].text();
    } else if (body["state"].text() != u"open") {
        pull.state = PullRequest::State::Closed;
    }
    return pull;
}

std::vector<Check> outsideChecksAmong(const std::vector<Json> &statuses)
{
    std::vector<Check> checks;
    for (const Json &status : statuses) {
        if (isOfAJob(status))
            continue;
        const QString raw = status["status"].text();
        checks.push_back({.name = checkNameOf(status),
                          .status = {raw, github::outcomeOf(raw)},
                          .description = status["description"].text(),
                          .url = status["target_url"].text()});
    }
    return checks;
}

QStringList requiredChecks(const Json &branch, const std::vector<Json> &statuses)
{
    QStringList names;
    if (!branch["enable_status_check"].isTrue())
        return names;
    for (const QString &glob : branch["status_check_contexts"].texts()) {
        const QRegularExpression pattern = contextPattern(glob);
        const qsizetype before = names.size();
        for (const Json &status : statuses) {
            if (pattern.isValid() && status["context"].text().contains(pattern))
                names.append(checkNameOf(status));
        }
        if (names.size() == before)
            names.append(glob);
    }
    names.removeDuplicates();
    return names;
}

Inspection::Review reviewStateOf(const std::vector<Json> &reviews, const Json &branch)
{
    std::map<QString, QString> latest;
    for (const Json &review : reviews) {
        const QString state = review["state"].text();
        if ((state == u"APPROVED" || state == u"REQUEST_CHANGES") && review["official"].isTrue()
            && !review["dismissed"].isTrue())
            latest[review["user"]["login"].text()] = state;
    }
    const qint64 approvals = std::ranges::count(std::views::values(latest), u"APPROVED"_s);
    if (approvals < std::ssize(latest))
        return Inspection::Review::ChangesRequested;
    if (approvals < branch["required_approvals"].integer())
        return Inspection::Review::Required;
    return approvals > 0 ? Inspection::Review::Approved : Inspection::Review::None;
}

} // namespace runboard::gitea
