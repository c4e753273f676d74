#include "models/providers/service.h"

#include "models/providers/github/githubservice.h"
#include "models/providers/sample/sampleservice.h"

namespace runboard {

const Service *findService(const QString &key)
{
    static const GitHubService github;
    static const SampleService sample;
    for (const Service *service : std::initializer_list<const Service *>{&github, &sample}) {
        if (service->key() == key)
            return service;
    }
    return nullptr;
}

} // namespace runboard
