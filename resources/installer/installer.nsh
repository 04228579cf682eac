; This folder is on every user's PATH already, so the command needs no change to PATH and no administrator.
!define ECC_COMMAND "$LOCALAPPDATA\Microsoft\WindowsApps\ecc-intent.cmd"
!define ECC_LOGIN_ITEMS "Software\Microsoft\Windows\CurrentVersion\Run"

!macro customInstall
  Push $0
  FileOpen $0 "${ECC_COMMAND}" w
  ; A batch file is read in the console's code page, so the user's name is kept out of it where possible.
  ${if} $INSTDIR == "$LOCALAPPDATA\Programs\${APP_FILENAME}"
    FileWrite $0 '@"%LOCALAPPDATA%\Programs\${APP_FILENAME}\resources\bin\ecc-intent.cmd" %*$\r$\n'
  ${else}
    FileWrite $0 '@"$INSTDIR\resources\bin\ecc-intent.cmd" %*$\r$\n'
  ${endIf}
  FileClose $0
  Pop $0
!macroend

!macro customUnInstall
  ; An upgrade runs the old uninstaller too, and must keep the hook. The data folder is never touched.
  ${ifNot} ${isUpdated}
    Push $0
    System::Call 'kernel32::SetEnvironmentVariable(t "ELECTRON_RUN_AS_NODE", t "1")'
    nsExec::Exec /TIMEOUT=30000 '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "$INSTDIR\resources\app\dist\cli.cjs" uninstall'
    Pop $0
    Pop $0
    Delete "${ECC_COMMAND}"
    DeleteRegValue HKCU "${ECC_LOGIN_ITEMS}" "${APP_ID}"
    DeleteRegValue HKCU "${ECC_LOGIN_ITEMS}" "electron.app.${PRODUCT_NAME}"
  ${endIf}
!macroend
