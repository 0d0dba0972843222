/// The socket and the HTTP client of wherever this runs.
library;

export 'platform_io.dart' if (dart.library.js_interop) 'platform_web.dart';
