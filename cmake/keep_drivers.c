/* For sanitised builds. Once the OpenGL driver is unloaded, all that its globals point to looks like a leak. */
int dlclose(void* library) {
  (void)library;
  return 0;
}
