#pragma once

#include "models/domain/codehost/codehostdata.h"
#include "models/domain/projects/project.h"
#include "models/formats/json.h"
#include "models/net/apiclient.h"

namespace runboard::codecov {

/// The API of the hosted service.
QUrl hostedServer();
/// The one that the user named, else the hosted one.
QUrl chosenServer(const CoverageSettings &settings);

/// A project on a Codecov server.
struct Place
{
    QUrl server;
    /// Codecov's word for the code host, such as "github".
    QString service;
    QString name;
};

/// Where to ask about this project; absent unless the user says so or it shows signs of using Codecov.
std::optional<Place> placeOf(const Project &project, const CodeHostData &data, const QStringList &workflowFiles);

[[nodiscard]] Result<std::vector<CommitCoverage>> parseCommits(const Json &body);
/// By number. Those without totals are left out.
[[nodiscard]] Result<std::map<qint64, CoverageDiff>> parsePulls(const Json &body);
[[nodiscard]] Result<CoverageReport> parseReport(const Json &body);

/// Version 2 of its API. Calls wait for their answer.
class Client
{
public:
    Client(Place place, const Connection &connection);

    /// The latest hundred commits, and the latest twenty pull requests.
    [[nodiscard]] Result<std::vector<CommitCoverage>> commits(const QString &branch, const Call &call) const;
    [[nodiscard]] Result<std::map<qint64, CoverageDiff>> pulls(const Call &call) const;
    [[nodiscard]] Result<CoverageReport> report(const QString &commit, const Call &call) const;

private:
    template <typename Value>
    Result<Value> get(const QString &path, const QueryItems &query, const Call &call,
                      Result<Value> (*parse)(const Json &)) const;

    Place m_place;
    ApiClient m_client;
};

} // namespace runboard::codecov
