#include "app/operations/installation.h"

#include <dlfcn.h>

#include "core/base/error.h"

namespace sonde {

Path installation_folder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path(); }

Path shipped_model(const std::string& workspace) { return installation_folder() / "share/sonde/models" / workspace; }

void* models_function(const char* name) {
    void* library = dlopen((installation_folder() / "lib/libsonde_models.so").c_str(), RTLD_LAZY);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) throw Error("The models library cannot be loaded: {}. Build Sonde again.", dlerror());
    return function;
}

}  // namespace sonde
