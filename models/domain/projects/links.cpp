#include "models/domain/projects/links.h"

#include "models/domain/base/text.h"
#include "models/domain/projects/hosts.h"

#include <QRegularExpression>

namespace runboard {

namespace {

QString homeOf(const Project &project)
{
    return project.server.toString(QUrl::FullyEncoded) + u'/'
        + QString::fromLatin1(QUrl::toPercentEncoding(project.name, "/"));
}

QString pageBelow(const Project &project, const QString &path, const QString &name)
{
    return path.isEmpty()
        ? QString()
        : ownAddress(project, homeOf(project) + path + QString::fromLatin1(QUrl::toPercentEncoding(name)));
}

} // namespace

QString ownAddress(const Project &project, const QString &address)
{
    const QUrl url(address);
    // CircleCI has its pages on "app.".
    const QString host = hostAndPort(project.server);
    const bool isOwn = url.isValid() && url.scheme().startsWith(u"http") && url.scheme() == project.server.scheme()
        && url.userInfo().isEmpty() && (hostAndPort(url) == host || hostAndPort(url) == u"app."_s + host);
    return isOwn
        ? url.toString(QUrl::FullyEncoded).replace(u'(', u"%28"_s).replace(u')', u"%29"_s).replace(u'\'', u"%27"_s)
        : QString();
}

Anchor projectAnchor(const Project &project)
{
    return {printable(project.name), ownAddress(project, project.url.toString())};
}

Anchor commitAnchor(const Project &project, const QString &commit)
{
    return {printable(shortHash(commit)), pageBelow(project, project.abilities.pages.commit, commit)};
}

Anchor pullAnchor(const Project &project, qint64 number)
{
    return {u"#%1"_s.arg(number), pageBelow(project, project.abilities.pages.pull, QString::number(number))};
}

QString newIssueAddress(const Project &project, const QString &title, const QString &body)
{
    const SitePages &pages = project.abilities.pages;
    const auto field = [](const QString &name, const QString &value) {
        return QString::fromLatin1(QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value));
    };
    const QString form = pageBelow(project, pages.newIssue, {});
    return form.isEmpty() ? form : form + u'?' + field(pages.issueTitle, title) + u'&' + field(pages.issueBody, body);
}

std::optional<qint64> issueNumberOf(const Project &project, const QString &address)
{
    const QRegularExpression page(
        uR"(^%1(?:/-)?/(?:issues|work_items)/(\d{1,15})(?:$|[/#?]))"_s.arg(QRegularExpression::escape(homeOf(project))),
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = page.match(address);
    return match.hasMatch() ? std::optional(match.captured(1).toLongLong()) : std::nullopt;
}

} // namespace runboard
