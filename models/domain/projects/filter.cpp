#include "models/domain/projects/filter.h"

#include "models/domain/base/text.h"

namespace runboard {

Result<QStringList> workflowIds(const std::vector<Workflow> &known, const QStringList &names)
{
    QStringList ids;
    for (const QString &name : names) {
        const qsizetype before = ids.size();
        QStringList offered;
        for (const Workflow &workflow : known) {
            offered.append(workflow.name);
            if (QStringList{workflow.name, workflow.path, workflow.path.section(u'/', -1), workflow.id}.contains(
                    name.trimmed(), Qt::CaseInsensitive))
                ids.append(workflow.id);
        }
        if (ids.size() == before) {
            const QString hint = offered.isEmpty() ? Tr::tr("The project has none.")
                                                   : Tr::tr("The project has %1.").arg(listOf(offered, 30));
            return failure(Error::Kind::BadInput, Tr::tr("There is no workflow “%1”. %2").arg(name, hint));
        }
    }
    ids.removeDuplicates();
    return ids;
}

} // namespace runboard
