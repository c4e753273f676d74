#include "models/platform/fileaccess.h"

#include <QDir>

#include <windows.h>
// These need windows.h first.
#include <aclapi.h>
#include <sddl.h>

#include <memory>

namespace runboard {
namespace {

using LocalMemory = std::unique_ptr<void, decltype(&LocalFree)>;

/// Null if the system does not tell.
PSID currentUser()
{
    static const std::vector<char> user = [] {
        std::vector<char> bytes(sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE);
        HANDLE token = nullptr;
        DWORD size = 0;
        if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
            GetTokenInformation(token, TokenUser, bytes.data(), DWORD(bytes.size()), &size);
            CloseHandle(token);
        }
        return bytes;
    }();
    return reinterpret_cast<const TOKEN_USER *>(user.data())->User.Sid;
}

bool isAnotherUser(PSID who)
{
    return !EqualSid(who, currentUser()) && !IsWellKnownSid(who, WinLocalSystemSid)
        && !IsWellKnownSid(who, WinBuiltinAdministratorsSid) && !IsWellKnownSid(who, WinCreatorOwnerSid);
}

} // namespace

bool isOpenToOthers(const QString &path)
{
    PACL rights = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    GetNamedSecurityInfoW(QDir::toNativeSeparators(path).toStdWString().c_str(), SE_FILE_OBJECT,
                          DACL_SECURITY_INFORMATION, nullptr, nullptr, &rights, nullptr, &descriptor);
    const LocalMemory owner(descriptor, LocalFree);
    // Without a list, everyone may do anything.
    if (!rights || !currentUser())
        return true;
    void *entry = nullptr;
    for (DWORD index = 0; GetAce(rights, index, &entry); ++index) {
        auto *grant = static_cast<ACCESS_ALLOWED_ACE *>(entry);
        if (grant->Header.AceType == ACCESS_ALLOWED_ACE_TYPE && isAnotherUser(&grant->SidStart))
            return true;
    }
    return false;
}

// Every folder at the top of a drive is open to all users, so that says nothing of its purpose.
bool isForEveryone(const QString & /*path*/)
{
    return false;
}

bool closeToOthers(const QString &path)
{
    LPWSTR user = nullptr;
    if (!currentUser() || !ConvertSidToStringSidW(currentUser(), &user))
        return false;
    const LocalMemory userOwner(user, LocalFree);

    // Full access for the user and the system, passed on to what is inside.
    const std::wstring text = L"D:(A;OICI;FA;;;SY)(A;OICI;FA;;;" + std::wstring(user) + L")";
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(text.c_str(), SDDL_REVISION_1, &descriptor, nullptr))
        return false;
    const LocalMemory descriptorOwner(descriptor, LocalFree);

    PACL rights = nullptr;
    BOOL isPresent = FALSE;
    BOOL isDefault = FALSE;
    return GetSecurityDescriptorDacl(descriptor, &isPresent, &rights, &isDefault)
        && SetNamedSecurityInfoW(QDir::toNativeSeparators(path).toStdWString().data(), SE_FILE_OBJECT,
                                 DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION, nullptr, nullptr,
                                 rights, nullptr)
        == ERROR_SUCCESS;
}

} // namespace runboard
