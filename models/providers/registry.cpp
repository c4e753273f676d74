#include "models/providers/registry.h"

#include "models/providers/circleci/circleciservice.h"
#include "models/providers/gitea/giteaservice.h"
#include "models/providers/github/githubservice.h"
#include "models/providers/gitlab/gitlabservice.h"
#include "models/providers/jenkins/jenkinsservice.h"
#include "models/providers/sample/sampleservice.h"

namespace runboard {

std::vector<const Service *> realServices()
{
    static const GitHubService github;
    static const GitLabService gitlab;
    static const CircleCiService circleci;
    static const GiteaService gitea;
    static const JenkinsService jenkins;
    return {&github, &gitlab, &circleci, &gitea, &jenkins};
}

const Service *findService(const QString &key)
{
    static const SampleService sample;
    for (const Service *service : realServices()) {
        if (service->key() == key)
            return service;
    }
    return key == sample.key() ? &sample : nullptr;
}

const Vocabulary &vocabularyOf(const QString &provider)
{
    static const Vocabulary unknown;
    const Service *service = findService(provider);
    return service ? *service : unknown;
}

} // namespace runboard
