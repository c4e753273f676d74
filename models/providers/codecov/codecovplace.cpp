#include "models/providers/codecov/codecov.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

#include <ranges>

namespace runboard::codecov {
namespace {

QUrl apiServer(const QUrl &server)
{
    return server.host() == u"codecov.io" || server.host().endsWith(u".codecov.io") ? hostedServer() : server;
}

/// A link to this very project shows that the server knows its name already.
std::optional<Place> placeInLink(const QUrl &link, const Project &project)
{
    static const QRegularExpression page(uR"(^(.*?)/(gh|github|ghe|github_enterprise)/([^/]+/[^/]+))"_s);
    const QRegularExpressionMatch match = page.match(link.path());
    if (match.captured(3).compare(project.name, Qt::CaseInsensitive) != 0 || !isConfidential(link))
        return std::nullopt;
    QUrl server = link.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment);
    server.setPath(match.captured(1));
    return Place{apiServer(server), match.captured(2), project.name};
}

std::vector<const Check *> codecovChecks(const CodeHostData &data)
{
    std::vector<const Check *> found;
    const auto add = [&](const std::vector<Check> &checks) {
        for (const Check &check : checks) {
            // A job's name is up to whoever opens a pull request; only those with write access can post the others.
            if (check.isOutside() && check.name.startsWith(u"codecov/"))
                found.push_back(&check);
        }
    };
    if (const BranchChecks *tip = data.tip())
        add(tip->checks);
    for (const auto &[number, pull] : std::views::reverse(data.pulls))
        add(pull.inspection.checks);
    return found;
}

} // namespace

QUrl hostedServer()
{
    return QUrl(u"https://api.codecov.io"_s);
}

QUrl chosenServer(const CoverageSettings &settings)
{
    return settings.codecovServer.isEmpty() ? hostedServer() : apiServer(settings.codecovServer);
}

std::optional<Place> placeOf(const Project &project, const CodeHostData &data, const QStringList &workflowFiles)
{
    const CoverageSettings &settings = project.preferences.coverage;
    if (settings.codecov == CoverageSettings::Codecov::Never || project.server.isEmpty())
        return std::nullopt;
    const bool isOnPublicHost = project.server.host() == u"github.com";
    Place chosen{chosenServer(settings), isOnPublicHost ? u"github"_s : u"github_enterprise"_s, project.name};
    if (!settings.codecovServer.isEmpty())
        return chosen;

    const std::vector<const Check *> checks = codecovChecks(data);
    for (const Check *check : checks) {
        if (std::optional<Place> place = placeInLink(QUrl(check->url), project))
            return place;
    }
    // With a `url`, the action uploads to a server of the project's own.
    static const QRegularExpression action(uR"(^[\s-]*uses:\s*["']?codecov/codecov-action@)"_s,
                                           QRegularExpression::MultilineOption);
    static const QRegularExpression ownServer(uR"(^\s*url:|CODECOV_URL)"_s, QRegularExpression::MultilineOption);
    const auto uploads = [](const QString &file) { return file.contains(action) && !file.contains(ownServer); };
    const auto isCommented = [](const auto &entry) {
        return entry.second.inspection.coverageComment.contains(u"codecov.io/");
    };
    const bool showsSigns =
        isOnPublicHost && (std::ranges::any_of(workflowFiles, uploads) || std::ranges::any_of(data.pulls, isCommented));
    return showsSigns || settings.codecov == CoverageSettings::Codecov::Always ? std::optional(chosen) : std::nullopt;
}

} // namespace runboard::codecov
