#include "models/domain/codehost/coveragesettings.h"

#include "models/domain/base/text.h"

#include <QRegularExpression>

namespace runboard {

QStringList CoverageSettings::usualArtifactNames()
{
    // Not "*cov*", which "discovery" and "recovery" would match.
    return u"*coverage* cov* *[-_.]cov* *lcov* *gcov* *codecov* *jacoco* *cobertura* *clover*"_s.split(u' ');
}

bool CoverageSettings::wants(const QString &artifactName) const
{
    // Some services name an artifact by its path, and Qt's "*" would stop at a slash.
    const QString whole = QString(artifactName).replace(u'/', u'|');
    const QString file = artifactName.section(u'/', -1).section(u": "_s, -1);
    return std::ranges::any_of(names(), [&](QString pattern) {
        const auto wildcard = QRegularExpression::fromWildcard(pattern.replace(u'/', u'|'), Qt::CaseInsensitive);
        return whole.contains(wildcard) || file.contains(wildcard);
    });
}

Result<QUrl> parseCodecovServer(const QString &typed)
{
    static const QRegularExpression page(uR"((/(api/v2|gh|ghe|github|github_enterprise)(/.*)?|/+)$)"_s);
    const QString text = typed.trimmed();
    if (text.isEmpty())
        return QUrl();
    QUrl url = QUrl(text.contains(u"://") ? text : u"https://"_s + text, QUrl::StrictMode)
                   .adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment);
    if (url.host().isEmpty() || (url.scheme() != u"https" && url.scheme() != u"http"))
        return failure(Error::Kind::BadInput,
                       Tr::tr("That is not the address of a Codecov server, such as https://codecov.example.org."));
    url.setPath(url.path().remove(page));
    return url;
}

} // namespace runboard
